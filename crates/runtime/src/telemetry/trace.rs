//! Writes the threads' records in the Trace Event format, which Perfetto opens.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{CriticalPath, EventSnapshot, ReceiveEvent, Registry, ThreadEvent, Turn};

/// Writes the events of `registry` to `writer` as JSON, and flushes it. Each traced child registry
/// is a separate process on the same time axis.
///
/// # Errors
///
/// Returns the first I/O error of `writer`.
pub fn write_trace(registry: &Registry, writer: impl Write) -> io::Result<()> {
    let mut trace = TraceWriter {
        writer,
        epoch: registry.start_time,
        process_id: 1,
        flow_count: 0,
        separator: "",
    };
    trace.writer.write_all(b"{\"traceEvents\":[")?;
    trace.write_process(crate::PROGRAM_NAME, registry)?;
    for (process_name, child) in registry.get_traced_children() {
        trace.process_id += 1;
        trace.write_process(&process_name, &child)?;
    }
    trace.writer.write_all(b"\n]}\n")?;
    trace.writer.flush()
}

/// Returns the thread index and the start of each turn that is on a tick's path to its frame.
fn collect_critical_turns(snapshot: &EventSnapshot) -> HashSet<(usize, Instant)> {
    let tick_paths = snapshot
        .iter_tick_reports()
        .filter_map(|report| CriticalPath::from_tick_report(snapshot, report));
    let paths =
        tick_paths.flat_map(|path| path.find_next_frame(snapshot).into_iter().chain([path]));
    paths
        .flat_map(|path| path.hops)
        .filter_map(|hop| Some((hop.thread_index, hop.turn_start?)))
        .collect()
}

/// A coarse clock can give a turn zero duration, but its slice must be able to contain a flow end.
fn compute_slice_end(start: Instant, end: Instant) -> Instant {
    end.max(start + Duration::from_nanos(16))
}

fn is_within_turn(snapshot: &EventSnapshot, thread_index: usize, time: Instant) -> bool {
    let mut turns = snapshot.iter_turns_from(thread_index, time).take(2);
    turns.any(|(turn, _)| (turn.start..compute_slice_end(turn.start, turn.end)).contains(&time))
}

/// The field names are those of the Trace Event format. Times are in microseconds.
#[derive(Default, Serialize)]
struct TraceEvent<'a> {
    ph: &'a str,
    name: &'a str,
    cat: &'a str,
    pid: usize,
    tid: usize,
    ts: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<f64>,
    /// Perfetto reads a slice's CPU time, `tdur`, only if it also has a start on the CPU clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    tts: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tdur: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bp: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Value>,
}

struct TraceWriter<W: Write> {
    writer: W,
    epoch: Instant,
    process_id: usize,
    flow_count: u64,
    separator: &'static str,
}

fn to_microseconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1000.0
}

impl<W: Write> TraceWriter<W> {
    /// The records are ring buffers, so the trace of a long run covers only its end.
    fn write_process(&mut self, name: &str, registry: &Registry) -> io::Result<()> {
        let threads = registry.get_threads();
        // Start after the last eviction in any record, or a busy thread would appear idle.
        let history_starts = threads.iter().filter_map(|thread| thread.get_history_start());
        let since = history_starts.max().unwrap_or(registry.start_time);
        let snapshot = EventSnapshot::capture_since(registry, since);
        let critical_turns = collect_critical_turns(&snapshot);

        self.write_name_metadata("process_name", 0, name)?;
        for (index, &(thread_name, ref events)) in snapshot.threads.iter().enumerate() {
            self.write_name_metadata("thread_name", index, thread_name)?;
            // A turn's receives and sends are recorded before the turn itself.
            let (mut args, mut total_cpu_time) = (Map::new(), Duration::ZERO);
            for event in events {
                match *event {
                    ThreadEvent::Turn(Turn { start, end, cpu_time, core, .. }) => {
                        if critical_turns.contains(&(index, start)) {
                            args.insert("critical".into(), true.into());
                        }
                        args.extend(core.map(|core| ("core".into(), core.into())));
                        let (tts, tdur) = (
                            cpu_time.map(|_| to_microseconds(total_cpu_time)),
                            cpu_time.map(to_microseconds),
                        );
                        total_cpu_time += cpu_time.unwrap_or_default();
                        let args = Some(std::mem::take(&mut args).into());
                        let end = compute_slice_end(start, end);
                        self.write_event(TraceEvent {
                            tts,
                            tdur,
                            args,
                            ..self.create_slice(thread_name, index, start, end)
                        })?
                    }
                    ThreadEvent::Injected { start, end } => {
                        self.write_event(self.create_slice("injected", index, start, end))?
                    }
                    ThreadEvent::Blocked { start, end, .. } => {
                        self.write_event(self.create_slice("blocked", index, start, end))?
                    }
                    ThreadEvent::Sent {
                        receiver_name,
                        channel_name,
                        send_time,
                        queue_length,
                        tick,
                    } => {
                        tick.into_iter()
                            .for_each(|tick| _ = args.entry("tick").or_insert(tick.into()));
                        self.write_counter(receiver_name, channel_name, send_time, queue_length)?
                    }
                    ThreadEvent::Received(ref receive_event) => {
                        if let Some(label) = &receive_event.label {
                            args.entry("message").or_insert(label.text.clone().into());
                            label
                                .tick
                                .into_iter()
                                .for_each(|tick| _ = args.entry("tick").or_insert(tick.into()));
                        }
                        self.write_counter(
                            thread_name,
                            receive_event.channel_name,
                            receive_event.receive_time,
                            receive_event.queue_length,
                        )?;
                        // Each end of a flow must lie inside a slice.
                        if let Some(sender_index) =
                            snapshot.find_thread_index(receive_event.sender_name)
                            && is_within_turn(&snapshot, sender_index, receive_event.send_time)
                            && is_within_turn(&snapshot, index, receive_event.receive_time)
                        {
                            self.write_flow(sender_index, index, receive_event)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn create_event<'a>(
        &self,
        ph: &'a str,
        name: &'a str,
        thread_index: usize,
        time: Instant,
    ) -> TraceEvent<'a> {
        // Perfetto treats a thread whose `tid` equals `pid` as a main thread, so none does.
        let (pid, tid) = (self.process_id, 1_000 * self.process_id + thread_index);
        TraceEvent {
            ph,
            name,
            cat: "actor",
            pid,
            tid,
            ts: to_microseconds(time - self.epoch),
            ..TraceEvent::default()
        }
    }

    fn create_slice<'a>(
        &self,
        name: &'a str,
        thread_index: usize,
        start: Instant,
        end: Instant,
    ) -> TraceEvent<'a> {
        TraceEvent {
            dur: Some(to_microseconds(end - start)),
            ..self.create_event("X", name, thread_index, start)
        }
    }

    fn write_event(&mut self, event: TraceEvent) -> io::Result<()> {
        writeln!(self.writer, "{}", std::mem::replace(&mut self.separator, ","))?;
        Ok(serde_json::to_writer(&mut self.writer, &event)?)
    }

    fn write_name_metadata(
        &mut self,
        kind: &str,
        thread_index: usize,
        name: &str,
    ) -> io::Result<()> {
        self.write_event(TraceEvent {
            args: Some(json!({"name": name})),
            ..self.create_event("M", kind, thread_index, self.epoch)
        })
    }

    /// A counter keeps its value until its next event, so each send and each receive writes one.
    fn write_counter(
        &mut self,
        owner: &str,
        channel_name: &str,
        time: Instant,
        queue_length: usize,
    ) -> io::Result<()> {
        let name = format!("{owner} mailbox: {channel_name}");
        self.write_event(TraceEvent {
            args: Some(json!({"depth": queue_length})),
            ..self.create_event("C", &name, 0, time)
        })
    }

    /// Perfetto reverses a flow if the receiving slice began before the sending one, as a long turn
    /// may have. So each flow ends on its own 8 ns slice.
    fn write_flow(
        &mut self,
        sender_index: usize,
        receiver_index: usize,
        receive_event: &ReceiveEvent,
    ) -> io::Result<()> {
        let &ReceiveEvent { channel_name, send_time, receive_time, .. } = receive_event;
        let nanos = Duration::from_nanos;
        self.flow_count += 1;
        let id = Some(self.flow_count);
        let args = receive_event.label.as_ref().map(|label| json!({"message": label.text}));
        self.write_event(TraceEvent {
            args,
            ..self.create_slice(
                channel_name,
                receiver_index,
                receive_time + nanos(4),
                receive_time + nanos(12),
            )
        })?;
        self.write_event(TraceEvent {
            id,
            ..self.create_event("s", channel_name, sender_index, send_time)
        })?;
        self.write_event(TraceEvent {
            id,
            bp: Some("e"),
            ..self.create_event("f", channel_name, receiver_index, receive_time + nanos(8))
        })
    }
}

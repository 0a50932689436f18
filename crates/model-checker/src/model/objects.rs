//! The table of an execution's locks, channels, atomics and other shared objects.

use std::any::Any;
use std::cell::OnceCell;

use super::Model;
use crate::clock::{ThreadId, ThreadSet};
use crate::operation::SourceLocation;
use crate::source::{find_receiver_name, find_variable_name};

/// An index into [`Objects`], in order of first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ObjectId(pub u32);

/// The state of one primitive.
pub(crate) trait ObjectState: Any {
    /// The primitive's name in reports, such as `lock`.
    fn get_kind(&self) -> &'static str;

    /// Returns to the default state. It should keep its allocations.
    fn reset(&mut self);

    /// Returns the state in words, for a lab's panel.
    fn format_value(&self, _model: &Model) -> String {
        String::new()
    }

    /// Returns the values that `thread` could read, or `None` if it can read only the newest.
    fn format_view(&self, _model: &Model, _thread: ThreadId) -> Option<String> {
        None
    }

    fn get_holders(&self) -> ThreadSet {
        ThreadSet::default()
    }
}

pub(crate) struct Object {
    pub state: Box<dyn ObjectState>,
    /// Where it was created.
    pub location: SourceLocation,
    /// Set only by [`Named`](crate::Named).
    pub name: Option<&'static str>,
    /// The first call on it that has been described, which can name it too.
    pub first_use: OnceCell<SourceLocation>,
}

#[derive(Default)]
pub(crate) struct Objects {
    /// Those past `count` are left from earlier executions, for their allocations to be reused.
    objects: Vec<Object>,
    count: usize,
}

impl Objects {
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds an object in its default state, which was created at `location`.
    pub(crate) fn add<S: ObjectState + Default>(&mut self, location: SourceLocation) -> ObjectId {
        let create_object = || Object {
            state: Box::<S>::default(),
            location,
            name: None,
            first_use: OnceCell::new(),
        };
        match self.objects.get_mut(self.count) {
            Some(object) if (&*object.state as &dyn Any).is::<S>() => {
                object.state.reset();
                (object.location, object.name, object.first_use) =
                    (location, None, OnceCell::new());
            }
            Some(object) => *object = create_object(),
            None => self.objects.push(create_object()),
        }
        self.count += 1;
        ObjectId(self.count as u32 - 1)
    }

    #[inline]
    pub(crate) fn get<S: ObjectState>(&self, id: ObjectId) -> &S {
        let state: &dyn Any = &*self.objects[id.0 as usize].state;
        state.downcast_ref().expect("an object keeps the type that it was added with")
    }

    #[inline]
    pub(crate) fn get_mut<S: ObjectState>(&mut self, id: ObjectId) -> &mut S {
        let state: &mut dyn Any = &mut *self.objects[id.0 as usize].state;
        state.downcast_mut().expect("an object keeps the type that it was added with")
    }

    pub(crate) fn as_slice(&self) -> &[Object] {
        &self.objects[..self.count]
    }

    pub(crate) fn set_name(&mut self, id: ObjectId, name: &'static str) {
        self.objects[id.0 as usize].name = Some(name);
    }

    /// Returns the object's own name, or else one such as `score@12`: its variable or its kind,
    /// and the line that created it. `#2` marks the second object of that kind from that line.
    pub(super) fn format_name(&self, id: ObjectId) -> String {
        let Object { state, location, name, first_use } = &self.objects[id.0 as usize];
        if let Some(name) = name {
            return name.to_string();
        }
        let is_sibling = |other: &&Object| {
            (other.location.file(), other.location.line()) == (location.file(), location.line())
                && other.state.get_kind() == state.get_kind()
        };
        let name = find_variable_name(location)
            .or_else(|| find_receiver_name(first_use.get()?))
            .unwrap_or_else(|| state.get_kind().into());
        match self.objects[..id.0 as usize].iter().filter(is_sibling).count() {
            0 => format!("{name}@{}", location.line()),
            sibling_count => format!("{name}@{}#{}", location.line(), sibling_count + 1),
        }
    }
}

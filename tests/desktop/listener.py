"""An AT-SPI client that prints the game's nodes and events, for accessibility.rs to check."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import pyatspi
from gi.repository import Gio, GLib

TIMEOUT_S = 60


def enable_accessibility() -> None:
    """Sets the properties that a screen reader sets at startup, which enable AT-SPI in programs."""
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    for name in ["IsEnabled", "ScreenReaderEnabled"]:
        setting = GLib.Variant("(ssv)", ("org.a11y.Status", name, GLib.Variant("b", True)))
        target = ("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties")
        bus.call_sync(*target, "Set", setting, None, Gio.DBusCallFlags.NONE, -1)


def iter_descendants(node: Any) -> Iterator[Any]:
    for child in filter(None, node):
        yield child
        yield from iter_descendants(child)


def wait_for_node(description: str, predicate: Callable[[Any], bool]) -> Any:
    """Returns the first node that satisfies `predicate`. Raises TimeoutError after TIMEOUT_S."""
    deadline = time.monotonic() + TIMEOUT_S
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            for node in filter(predicate, iter_descendants(pyatspi.Registry.getDesktop(0))):
                return node
        except GLib.Error:
            pass  # The page changed while it was being read.
        time.sleep(0.01)
    raise TimeoutError(f"no node for {description!r} after {TIMEOUT_S} s")


def wait_for_leaf(name_prefix: str) -> Any:
    return wait_for_node(
        name_prefix, lambda node: node.name.startswith(name_prefix) and node.childCount == 0
    )


def print_page(name_prefix: str) -> None:
    """Waits for the leaf that matches `name_prefix`, then prints it and its siblings."""
    for node in wait_for_leaf(name_prefix).parent:
        print(f"{node.getRoleName()}: {node.name}")


def activate_node(name_prefix: str) -> None:
    wait_for_leaf(name_prefix).queryAction().doAction(0)


def is_checked(node: Any) -> bool:
    node.clearCache()
    return bool(node.getState().contains(pyatspi.STATE_CHECKED))


def handle_focus_event(event: Any) -> None:
    if event.detail1:
        print(f"focus: {event.source.name}")


def handle_announcement(event: Any) -> None:
    print(f"announced: {event.any_data}")


def main() -> None:
    enable_accessibility()
    pyatspi.Registry.registerEventListener(handle_focus_event, "object:state-changed:focused")
    pyatspi.Registry.registerEventListener(handle_announcement, "object:announcement")
    print_page("Quit")
    activate_node("Settings")
    print_page("Music")
    wait_for_leaf("Music").queryValue().currentValue = 3
    activate_node("Warning tones")
    activate_node("Full screen")
    wait_for_node("full screen", lambda node: node.name == "Full screen" and is_checked(node))
    activate_node("Keys")
    print_page("Reset keys")
    activate_node("Back")
    wait_for_leaf("Music")
    activate_node("Back")
    activate_node("Hard")
    print_page("Try this course again")
    activate_node("Leaderboard")
    print_page("Rank 1:")


main()

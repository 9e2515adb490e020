"""How a lower layer calls a higher one without importing it.

The lower layer declares a hook, by convention in its `hooks` module. A higher app connects a function to it
in its `receivers` module, which its `AppConfig.ready` imports.
"""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Like a Django signal, but the type checker holds senders and receivers to one signature.

    >>> greetings: Hook[[str], str] = Hook()
    >>> @greetings.connect
    ... def hello(name: str) -> str:
    ...     return f"Hello, {name}"
    >>> greetings.send("Ada")
    ['Hello, Ada']
    """

    def __init__(self) -> None:
        self.receivers: list[Callable[P, R]] = []

    def connect(self, receiver: Callable[P, R]) -> Callable[P, R]:
        self.receivers.append(receiver)
        return receiver

    def disconnect(self, receiver: Callable[P, R]) -> None:
        self.receivers.remove(receiver)

    def send(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        """Call every receiver, in the order of `INSTALLED_APPS`, and return their answers."""
        return [receiver(*args, **kwargs) for receiver in self.receivers]

    def ask(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Call the receiver of a hook that must have exactly one."""
        if len(self.receivers) != 1:
            raise ImproperlyConfigured(f"This hook needs one receiver, and has {len(self.receivers)}.")
        return self.receivers[0](*args, **kwargs)


def render_hook(hook: Hook[P, str], *args: P.args, **kwargs: P.kwargs) -> SafeString:
    """What the receivers add to a page. An answer that is not marked safe is escaped."""
    return format_html_join("", "{}", zip(hook.send(*args, **kwargs)))

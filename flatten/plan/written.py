"""The Python source behind a declaration: its arguments, and what the names in them stand for."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Field

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
SCOPES = (*FUNCTIONS, ast.ClassDef)
DEPTH = 5  # Of the user's own functions around derived().


class Caller(NamedTuple):
    code: CodeType
    instruction: int
    names: dict[str, Any]  # Its module's.


def callers() -> list[Caller]:
    """The calls outside flatten that are under way, back to the body of a class or a module."""
    found, frame = list[Caller](), inspect.currentframe()
    while frame and len(found) < DEPTH:
        if not frame.f_globals.get("__name__", "").startswith("flatten."):
            found.append(Caller(frame.f_code, frame.f_lasti, frame.f_globals))
            if not frame.f_code.co_flags & inspect.CO_OPTIMIZED:
                break
            if frame.f_code.co_name.endswith(("comp>", "genexpr>")) and frame.f_back:
                frame = frame.f_back  # The same function. In Python 3.11 it has two frames.
        frame = frame.f_back
    return found


@cache
def parsed(source: str) -> tuple[ast.Module, dict[Any, Any]]:
    """A module, and the parent of each of its nodes."""
    tree = ast.parse(source)
    return tree, {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}


@dataclass(frozen=True, eq=False)
class Source:
    """One module's. Without its file it is empty."""

    names: dict[str, Any]
    tree: ast.Module
    parents: dict[Any, Any]
    callers: Sequence[Caller] = ()  # Who called the function that is being read.

    @classmethod
    def of(cls, names: dict[str, Any]) -> "Source":
        path = names.get("__file__") or ""
        lines = linecache.getlines(path, names) if path.endswith(".py") else []
        return cls(names, *parsed("".join(lines)))

    def value_of(self, node: Any) -> Any:
        """What a dotted name is at the module's top level, or None. It runs no property."""
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            is_plain = isinstance(owner, ModuleType | type)
            return inspect.getattr_static(owner, node.attr, None) if is_plain else None
        return self.names.get(node.id) if isinstance(node, ast.Name) else None

    def origins(self, node: Any) -> Iterator["Written"]:
        """What a name or an attribute may have been set to."""
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            if owner is settings:
                owner = sys.modules.get(getattr(settings, "SETTINGS_MODULE", None) or "")
            if isinstance(owner, ModuleType):
                yield from in_module(owner.__name__, node.attr)
            for kind in owner.__mro__ if isinstance(owner, type) else ():
                for source, body in in_module(kind.__module__, kind.__name__):
                    yield from source.bound_in(body, node.attr)
        elif isinstance(node, ast.Name):
            scope: Any = node
            while scope := self.parents.get(scope):
                if isinstance(scope, (*SCOPES, ast.Module)):
                    found = list(self.bound_in(scope, node.id))
                    yield from found
                    if is_parameter(scope, node.id):
                        yield from arguments_of(self.callers)
                        return
                    if found and not isinstance(scope, ast.ClassDef):
                        return

    def bound_in(self, scope: Any, name: str) -> Iterator["Written"]:
        for node in ast.iter_child_nodes(scope):
            if isinstance(node, SCOPES):
                if getattr(node, "name", "") == name:
                    yield Written(self, node)
                continue
            if isinstance(node, ast.ImportFrom):
                yield from self.imported(node, name)
            elif isinstance(node, ast.arguments):
                yield from (Written(self, value) for value in defaults(node, name))
            targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
            value = getattr(node, "value", None) or getattr(node, "iter", None)
            if value and any(is_named(each, name) for each in targets):
                yield Written(self, value)
            yield from self.bound_in(node, name)

    def imported(self, node: ast.ImportFrom, name: str) -> Iterator["Written"]:
        package = (self.names.get("__package__") or "").rsplit(".", max(node.level - 1, 0))[0]
        module = ".".join(filter(None, [package if node.level else "", node.module]))
        for alias in node.names:
            if module != self.names.get("__name__") and (alias.asname or alias.name) in (name, "*"):
                yield from in_module(module, name if alias.name == "*" else alias.name)


class Written(NamedTuple):
    source: Source
    node: Any


def is_named(target: Any, name: str) -> bool:
    if isinstance(target, ast.Tuple | ast.List):
        return any(is_named(each, name) for each in target.elts)
    return isinstance(target, ast.Name) and target.id == name


def is_parameter(scope: Any, name: str) -> bool:
    parts = ast.iter_child_nodes(scope.args) if isinstance(scope, FUNCTIONS) else ()
    return any(isinstance(each, ast.arg) and each.arg == name for each in parts)


def defaults(arguments: ast.arguments, name: str) -> list[Any]:
    positional = [*arguments.posonlyargs, *arguments.args]
    pairs = [
        *zip(positional[::-1], arguments.defaults[::-1], strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return [value for parameter, value in pairs if value and parameter.arg == name]


def in_module(module: str, name: str) -> Iterator[Written]:
    package = module.partition(".")[0]
    if package in (*sys.stdlib_module_names, "django", "flatten") or module not in sys.modules:
        return
    if name in (names := vars(sys.modules[module])):
        source = Source.of(names)
        yield from source.bound_in(source.tree, name)


def arguments_of(callers: Sequence[Caller]) -> Iterator[Written]:
    """The arguments of the first of these calls."""
    if not callers:
        return
    code, instruction, names = callers[0]
    source = replace(Source.of(names), callers=callers[1:])
    _, line, _, column = next(islice(code.co_positions(), instruction // 2, None))
    for node in source.parents:
        if isinstance(node, ast.Call) and (node.end_lineno, node.end_col_offset) == (line, column):
            given = [*node.args, *(each.value for each in node.keywords)]
            yield from (Written(source, each) for each in given)


def behind(callers: Sequence[Caller]) -> Iterator[Written]:
    """Every node that may have had a part in the arguments of a declaration."""
    waiting, seen = list(arguments_of(callers)), set()
    while waiting:
        source, node = written = waiting.pop()
        if node in seen or isinstance(node, ast.ClassDef):  # Only its attributes are followed.
            continue
        seen.add(node)
        called = source.value_of(getattr(node, "func", None))
        if isinstance(called, type) and issubclass(called, Field):  # Its choices decide no value.
            continue
        yield written
        if isinstance(node, FUNCTIONS):  # Whoever calls it has its arguments read.
            source = replace(source, callers=())
        waiting += source.origins(node)
        waiting += [Written(source, child) for child in ast.iter_child_nodes(node)]

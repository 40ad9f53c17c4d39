"""The Python source behind a declaration: its arguments, and what the names in them stand for."""

import ast
import inspect
import linecache
import sys
from collections import defaultdict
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
            is_plain = is_a(owner, ModuleType | type)
            return inspect.getattr_static(owner, node.attr, None) if is_plain else None
        return self.names.get(node.id) if isinstance(node, ast.Name) else None

    def origins(self, node: Any) -> Iterator["Written"]:
        """What a name or an attribute may have been set to."""
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            if owner is settings:
                owner = sys.modules.get(getattr(settings, "SETTINGS_MODULE", None) or "")
            if is_a(owner, ModuleType):
                yield from in_module(owner.__name__, node.attr)
            for kind in owner.__mro__ if is_a(owner, type) else ():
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
        """Follows imports, which may lead in a circle."""
        waiting, seen = [(self, scope, name)], {(scope, name)}
        for source, scope, name in waiting:
            for node in [*bindings(scope).get(name, ()), *bindings(scope).get("*", ())]:
                if not isinstance(node, Import):
                    yield Written(source, node)
                    continue
                original = name if node.name == "*" else node.name
                other = module_with(original, node.module(source.names.get("__package__") or ""))
                if other and (other.tree, original) not in seen:
                    seen.add((other.tree, original))
                    waiting.append((other, other.tree, original))


class Written(NamedTuple):
    source: Source
    node: Any


class Import(NamedTuple):
    statement: ast.ImportFrom
    name: str

    def module(self, package: str) -> str:
        level = self.statement.level
        start = package.rsplit(".", level - 1)[0] if level else ""
        return ".".join(filter(None, [start, self.statement.module]))


@cache
def bindings(scope: ast.AST) -> dict[str, list[Any]]:
    """By name, the values, definitions and imports that a scope may bind it to."""
    found: dict[str, list[Any]] = defaultdict(list)
    nodes = list(ast.iter_child_nodes(scope))
    for node in nodes:
        if isinstance(node, SCOPES):
            found[getattr(node, "name", "")].append(node)
            continue
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                found[alias.asname or alias.name].append(Import(node, alias.name))
        elif isinstance(node, ast.arguments):
            for parameter, default in defaults(node):
                found[parameter.arg].append(default)
        elif value := getattr(node, "value", None) or getattr(node, "iter", None):
            for name in names_in(getattr(node, "targets", None) or [getattr(node, "target", None)]):
                found[name].append(value)
        nodes += ast.iter_child_nodes(node)
    return dict(found)


def names_in(targets: Sequence[Any]) -> Iterator[str]:
    for target in targets:
        if isinstance(target, ast.Tuple | ast.List):
            yield from names_in(target.elts)
        elif isinstance(target, ast.Name):
            yield target.id


def is_a(value: Any, kind: Any) -> bool:
    """isinstance() would evaluate a lazy object, which may query a table that is not there yet."""
    return issubclass(type(value), kind)


def is_parameter(scope: Any, name: str) -> bool:
    parts = ast.iter_child_nodes(scope.args) if isinstance(scope, FUNCTIONS) else ()
    return any(isinstance(each, ast.arg) and each.arg == name for each in parts)


def defaults(arguments: ast.arguments) -> list[tuple[ast.arg, Any]]:
    positional = [*arguments.posonlyargs, *arguments.args]
    pairs = [
        *zip(positional[::-1], arguments.defaults[::-1], strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return [(parameter, value) for parameter, value in pairs if value]


def module_with(name: str, module: str) -> Source | None:
    """The source of a project's or a package's module, if it is loaded and has that name."""
    package, loaded = module.partition(".")[0], sys.modules.get(module)
    if package in sys.stdlib_module_names or package in ("django", "flatten"):
        return None
    return Source.of(vars(loaded)) if is_a(loaded, ModuleType) and name in vars(loaded) else None


def in_module(module: str, name: str) -> Iterator[Written]:
    if source := module_with(name, module):
        yield from source.bound_in(source.tree, name)


@cache
def calls_in(tree: ast.Module) -> dict[tuple[int | None, int | None], ast.Call]:
    """By where they end."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {(node.end_lineno, node.end_col_offset): node for node in calls}


def arguments_of(callers: Sequence[Caller]) -> Iterator[Written]:
    """The arguments of the first of these calls."""
    if not callers:
        return
    code, instruction, names = callers[0]
    source = replace(Source.of(names), callers=callers[1:])
    _, line, _, column = next(islice(code.co_positions(), instruction // 2, None))
    if call := calls_in(source.tree).get((line, column)):
        given = [*call.args, *(each.value for each in call.keywords)]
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
        if is_a(called, type) and issubclass(called, Field):  # Its choices decide no value.
            continue
        yield written
        if isinstance(node, FUNCTIONS):  # Whoever calls it has its arguments read.
            source = replace(source, callers=())
        waiting += source.origins(node)
        waiting += [Written(source, child) for child in ast.iter_child_nodes(node)]

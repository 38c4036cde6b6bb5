"""Which global names a cell may use and change. In doubt, a name is included."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from geoteach_course.notebooks import code

# Stands for the global random state, which every draw changes.
_RANDOM = "<random>"
_CHANGING = re.compile(
    r"append|extend|insert|pop\w*|remove\w*|clear|update|sort|reverse|add|add_\w+"
    r"|discard|set|setdefault|set_(params|output|option|theme|style|palette|context)"
    r"|use|use_theme|rc|fill|resize|\w*fit\w*|execute\w*|sql|register|commit|close|\w+_"
)
_CHANGING_ARGUMENTS = re.compile(
    r"shuffle|put|copyto|fill_diagonal|setattr|next|to_sql"
)
_IN_PLACE = ("inplace", "out")
_VIEWS = ("to_numpy", "asarray", "ravel", "reshape", "view", "get", "items", "values")
_GENERATORS = ("default_rng", "RandomState", "Random")
_WRITING = re.compile(r"open|save\w*|write\w*|to_(csv|file|parquet|excel|pickle)")
_ASKING_BY_NAME = ("requires", "question")
_BY_NAME = {"eval", "exec", "globals", "locals", "vars"}


@dataclass
class Effects:
    """What running a cell may do.

    ``reads`` come from other cells, and ``used_now`` are read outside its functions.
    ``functions`` holds what each definition does once called, and ``views`` the names
    whose data a name may share. An ``opaque`` cell may read or change anything.
    """

    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    used_now: set[str] = field(default_factory=set)
    functions: dict[str, "Effects"] = field(default_factory=dict)
    views: dict[str, set[str]] = field(default_factory=dict)
    generators: set[str] = field(default_factory=set)
    imports: dict[str, str] = field(default_factory=dict)
    changes_arguments: bool = False
    writes_files: bool = False
    opaque: bool = False


@functools.lru_cache(maxsize=512)
def effects_of(source: str) -> Effects:
    """Read a cell's effects. The result is shared, so do not change it.

    >>> found = effects_of("old = pd.Series(old)\\nhomes['old'] = old")
    >>> sorted(found.reads), sorted(found.binds), sorted(found.changes)
    (['homes', 'old', 'pd'], ['old'], ['homes'])
    """
    if code.statements(source) is None:
        # Broken code does nothing, but what is merely too long to read does run.
        return Effects(opaque=len(source) > code.LONGEST_PARSED)
    found = Effects(set(code.names_read(source)), set(code.names_bound(source)))
    for statement in code.run_statements(source):
        found.used_now |= code.free_names(statement, bodies=False)
        _gather(statement, found)
    found.opaque |= bool(found.reads & _BY_NAME)
    if _RANDOM in found.changes:
        found.reads.add(_RANDOM)
    return found


def _gather(statement: ast.AST, found: Effects) -> None:
    pending = [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, code.DEFINITIONS):
            found.functions[node.name] = _when_called(node)
            continue
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            found.functions |= dict.fromkeys(code.bound_by(node), _when_called(node))
        _note(node, found)
        pending.extend(ast.iter_child_nodes(node))


def _when_called(definition: ast.AST) -> Effects:
    inner, nodes = Effects(), list(ast.walk(definition))
    for node in nodes:
        _note(node, inner)
    changed = shared_with(inner.changes, inner.views)
    reads = code.free_names(definition) | (changed & {_RANDOM})
    declared = {n for node in nodes if isinstance(node, ast.Global) for n in node.names}
    return Effects(
        reads,
        changes=(changed & reads) | declared,
        changes_arguments=any(
            isinstance(n, ast.arg) and n.arg in changed for n in nodes
        ),
        writes_files=inner.writes_files,
    )


def _note(node: ast.AST, found: Effects) -> None:
    match node:
        case ast.Attribute(value=ast.Name("random") | ast.Attribute(attr="random")):
            if node.attr not in _GENERATORS:
                found.changes.add(_RANDOM)
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            found.changes.update(_roots(node))
        case ast.Delete(targets):
            found.changes.update(name for each in targets for name in _roots(each))
        case ast.AugAssign(target):
            found.changes.update(_roots(target))
        case ast.Assign(value=value) | ast.For(iter=value):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for name in set().union(*map(code.bound_by, targets)):
                found.views.setdefault(name, set()).update(_roots(value))
                if isinstance(value, ast.Call) and _called(value) in _GENERATORS:
                    found.generators.add(name)
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            for alias in aliases:
                (name,) = code.bound_by(alias)
                origin = alias.name if alias.asname else name
                found.imports[name] = f"{getattr(node, 'module', '')}:{origin}"
                found.opaque |= name == "*"
        case ast.Lambda():
            found.used_now |= code.free_names(node)
        case ast.Call():
            _note_call(node, found)


def _note_call(call: ast.Call, found: Effects) -> None:
    name = _called(call)
    in_place = [keyword for keyword in call.keywords if keyword.arg in _IN_PLACE]
    if isinstance(call.func, ast.Attribute) and (in_place or _CHANGING.fullmatch(name)):
        # `np.append` and `np.sort` make new arrays.
        found.changes.update(set(_roots(call.func)) - {"np", "numpy"})
    changed = [keyword.value for keyword in in_place]
    if _CHANGING_ARGUMENTS.fullmatch(name):
        changed += call.args
    found.changes.update(root for each in changed for root in _roots(each))
    found.writes_files |= bool(_WRITING.fullmatch(name))
    if name in _ASKING_BY_NAME:
        found.reads |= {str(a.value) for a in call.args if isinstance(a, ast.Constant)}
    if name == "run_line_magic" and call.args:
        found.opaque |= getattr(call.args[0], "value", "") in ("run", "reset", "store")


def _called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _roots(expression: ast.AST) -> Iterator[str]:
    """Return the variables that an expression may share its data with."""
    pending = [expression]
    while pending:
        match node := pending.pop():
            case ast.Name(name):
                yield name
            case ast.Attribute(value) | ast.Subscript(value) | ast.Starred(value):
                pending.append(value)
            case ast.Tuple(parts) | ast.List(parts) | ast.Dict(values=parts):
                pending += parts
            case ast.Call() if _called(node) in _VIEWS:
                pending += [node.func, *node.args]


def shared_with(names: set[str], links: dict[str, set[str]]) -> set[str]:
    """Return ``names`` with all that they lead to, through any number of links."""
    found, pending = set(names), list(names)
    while pending:
        new = links.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found

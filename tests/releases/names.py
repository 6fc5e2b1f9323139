"""What a program that was written against a release could no longer do.

griffe compares the two sources. It cannot see what Django or a `Move` provides, so the objects
that really load settle those cases.
"""

import ast
import inspect
import pkgutil
import re
from enum import Enum

import griffe
from griffe import BreakageKind, ParameterKind

from campaigns.moves import Move

_MISSING = object()
_STARRED = ParameterKind.var_positional, ParameterKind.var_keyword


def breaks(packages, old_root, new_root):
    """A line for each. The packages under `new_root` must be the ones that Python imports."""
    old, new = _load(packages, old_root), _load(packages, new_root)
    lines = set()
    for package in packages:
        for released in _public(old[package]):
            lines.update(f"{released.path}: {why}" for why in _unseen_by_griffe(released))
            _show_griffe(released, new)
    for package in packages:
        for found in griffe.find_breaking_changes(old[package], new[package]):
            if not _is_harmless(found):
                lines.add(f"{found.obj.path}: {found.kind.value}{_parameter_in(found)}")
    return sorted(lines)


class _Unpacking(griffe.Extension):
    """griffe misses names that are assigned together, as in `self.x, self.y = x, y`."""

    def on_members(self, *, node, obj, **details):
        starts = [one for one in node.body if getattr(one, "name", "") == "__init__"]
        for line in [*node.body, *(inner for start in starts for inner in ast.walk(start))]:
            for target in line.targets if isinstance(line, ast.Assign) else ():
                for name in map(ast.unparse, getattr(target, "elts", ())):
                    is_own = name.startswith("self.") or line in node.body
                    name = name.removeprefix("self.")
                    if is_own and name.isidentifier() and name not in obj.members:
                        obj.set_member(name, griffe.Attribute(name))


def _load(packages, root):
    extensions = griffe.load_extensions(_Unpacking())
    loader = griffe.GriffeLoader(extensions=extensions, search_paths=[root], allow_inspection=False)
    for package in packages:
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def _public(parent):
    for member in parent.members.values():
        if not member.is_alias and member.is_public and member.name != "migrations":
            yield member
            yield from _public(member)


def _loaded(path):
    try:
        return pkgutil.resolve_name(path)
    except (AttributeError, ImportError):
        return _MISSING


def _show_griffe(released, new):
    """Puts in `new` what the name now stands for, if it is imported, assigned or inherited.

    Left alone, griffe passes any name that has become an import, without looking at it.
    """
    try:
        parent = new[released.parent.path]
        written = parent.all_members.get(released.name)
    except KeyError:
        return
    if written is not None and written.is_alias:
        try:
            written = parent.members[released.name] = written.final_target
        except griffe.AliasResolutionError:
            written = None
            parent.members.pop(released.name, None)
    if written is not None and (not written.is_attribute or released.is_attribute):
        return
    now = _loaded(released.path)
    if released.is_attribute and now is not _MISSING:
        parent.members[released.name] = released
    elif released.is_function and callable(now):
        parent.set_member(released.name, _as_function(released, now))
    elif inspect.isclass(now) and now.__module__.partition(".")[0] in new.members:
        parent.members[released.name] = new[f"{now.__module__}.{now.__qualname__}"]


def _as_function(released, now):
    if isinstance(now, Move) and not now.view:
        # It takes the request and the one value in its address, by any name.
        taken = list(released.parameters)[: 1 + now.route.count("<")]
    else:
        signature = inspect.signature(now.view if isinstance(now, Move) else now)
        taken = [_as_parameter(one) for one in signature.parameters.values()]
    parameters = griffe.Parameters(*taken)
    return griffe.Function(released.name, parameters=parameters, returns=released.returns)


def _as_parameter(one):
    kind = {
        one.VAR_POSITIONAL: ParameterKind.var_positional,
        one.VAR_KEYWORD: ParameterKind.var_keyword,
    }.get(one.kind) or ParameterKind[one.kind.name.lower()]
    starred = {one.VAR_POSITIONAL: "()", one.VAR_KEYWORD: "{}"}.get(one.kind)
    default = starred if one.default is one.empty else repr(one.default)
    return griffe.Parameter(one.name, kind=kind, default=default)


def _is_harmless(found):
    if found.kind is BreakageKind.PARAMETER_REMOVED:
        # An override that only passed `*args` on to Django has gone.
        return found.old_value.kind in _STARRED and found.obj.lineno is None
    return found.kind is BreakageKind.ATTRIBUTE_CHANGED_VALUE


def _parameter_in(found):
    named = [one for one in (found.old_value, found.new_value) if isinstance(one, griffe.Parameter)]
    return f" ({named[0].name})" if named else ""


def _unseen_by_griffe(released):
    bases = " ".join(map(str, released.bases)) if released.is_class else ""
    if not (
        re.search("NamedTuple|Enum|Choices", bases)
        and inspect.isclass(now := _loaded(released.path))
    ):
        return
    fields = [one for one in released.members.values() if one.is_attribute]
    if "NamedTuple" in bases:
        fields = [one for one in fields if "property" not in one.labels]
        names = tuple(one.name for one in fields)
        if getattr(now, "_fields", ())[: len(names)] != names:
            yield f"Its fields no longer begin {', '.join(names)}"
            return
        required = {one.name for one in fields if one.value is None}
        for name in set(now._fields) - set(now._field_defaults) - required:
            yield f"Field is now required ({name})"
        for one in fields:
            was = _literal(one.value)
            if was is not _MISSING and now._field_defaults.get(one.name, was) != was:
                yield f"Field default was changed ({one.name})"
    elif issubclass(now, Enum):
        # These values are stored in rows and sent in forms. A choice's label may change.
        for one in fields:
            was = _literal(one.value)
            if was is not _MISSING and one.name in now.__members__:
                value = now[one.name].value
                if value != was and not (isinstance(was, tuple) and value == was[0]):
                    yield f"Member's value was changed ({one.name})"


def _literal(expression):
    try:
        return _MISSING if expression is None else ast.literal_eval(str(expression))
    except (SyntaxError, ValueError):
        return _MISSING

"""What a parsed template reads, and what its first line says that it takes."""

import re

from django.template.base import FilterExpression, NodeList, Variable
from django.template.defaulttags import ForNode, IfNode, RegroupNode, WithNode
from django.template.smartif import TokenBase

from campaigns.templatetags.partials import AMBIENT, RenderNode

ALWAYS = {*AMBIENT, "True", "False", "None"}
NAMES = r"\w+(?:, \w+)*(?: and \w+)?"
HEADER = re.compile(rf"\{{# Takes ({NAMES})\.(?: May take ({NAMES})\.)? #\}}")


def declared(source):
    """The names that a partial needs and those that it can do without, or None if it is silent."""
    if header := HEADER.match(" ".join(source.split())):
        return [set(re.findall(r"\w+", names)) - {"and", "nothing"} for names in header.groups("")]
    return None


def names_in(value):
    """The variables in a tag's arguments, however the tag keeps them."""
    match value:
        case Variable(lookups=(name, *_)):
            yield name
        case FilterExpression():
            yield from names_in([value.var, [arguments for _, arguments in value.filters]])
        case TokenBase():
            yield from names_in(vars(value))
        case NodeList():
            pass
        case dict():
            yield from names_in(list(value.values()))
        case list() | tuple():
            for item in value:
                yield from names_in(item)


def reads(nodelist, known=ALWAYS):
    """The variables that must come from outside. One set in a branch is known only there."""
    known, found = set(known), []
    for node in nodelist:
        used = list(names_in(vars(node)))
        inner = [(getattr(node, name, []), ()) for name in node.child_nodelists]
        match node:
            case RenderNode():
                used += node.passed
            case RegroupNode():
                used = names_in(node.target)
            case IfNode():
                inner = [(branch, ()) for _, branch in node.conditions_nodelists]
            case ForNode():
                inner = [(node.nodelist_loop, [*node.loopvars, "forloop"]), inner[1]]
            case WithNode():
                inner = [(node.nodelist, node.extra_context)]
        found += [name for name in used if name not in known]
        for nodes, bound in inner:
            found += reads(nodes, {*known, *bound})
        known |= {getattr(node, name, None) for name in ("asvar", "target_var", "var_name")}
    return list(dict.fromkeys(found))

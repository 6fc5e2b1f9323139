from django import template

from matrix.queries.vetoed import vetoed_for

register = template.Library()
register.simple_tag(vetoed_for)

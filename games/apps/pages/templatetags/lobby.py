from django import template

from games.apps.tables.models import Table

register = template.Library()


@register.filter
def terms(table: Table) -> str:
    """What sets a table apart: its clock, the variant that it plays, and any option that is not the usual."""
    options = table.rules.options
    usual = {(option.label, option.values[option.default]) for option in options if not option.rotates}
    notable = [f"{label}: {value}" for label, value in table.option_labels if (label, value) not in usual]
    return " · ".join([str(table.clock), *notable])

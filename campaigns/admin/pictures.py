from django.contrib import admin
from django.db.models import ManyToOneRel
from django.template.defaultfilters import filesizeformat
from django.utils.html import format_html

from campaigns.admin.rows import ReadOnlyRowAdmin
from campaigns.admin.site import gm_site, page_of
from campaigns.models import Character, Picture, WorldEntry


@admin.register(Picture, site=gm_site)
class PictureAdmin(ReadOnlyRowAdmin[Picture]):
    """It shows what fills a quota. A picture is changed or removed from the row that has it."""

    fields = ["shown", "alt", "belongs_to", "campaign", "size"]
    list_display = ["alt", "shown", "size", "campaign"]
    search_fields = ["alt"]

    @admin.display(description="Picture")
    def shown(self, row: Picture) -> str:
        return format_html('<img src="{}" alt="" loading="lazy">', row.address("small"))

    @admin.display(ordering="weight")
    def size(self, row: Picture) -> str:
        return filesizeformat(row.weight)

    def belongs_to(self, row: Picture) -> str:
        for link in Picture._meta.get_fields(include_hidden=True):
            if isinstance(link, ManyToOneRel) and gm_site.is_registered(model := link.field.model):
                rows = WorldEntry.everything if model is Character else model._base_manager
                if holder := rows.filter(**{link.field.name: row}).first():
                    return format_html('<a href="{}">{}</a>', page_of(holder), holder)
        return self.get_empty_value_display()

from typing import Any

from django.db import migrations

KINDS = {"A sponsor": "sponsorship", "The armourer": "repair"}
REFER_TO_GUESTS = [
    "crowd.GuestRevision",
    "crowd.Words",
    "crowd.Favour",
    "crowd.Healing",
    "prizes.Wager",
]
LOGGED = ["tournament_id", "log_entry_id", "is_active"]


def give_purse_lines_their_kinds(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("knights.PurseLine")._base_manager.using(schema_editor.connection.alias)
    for reason, kind in KINDS.items():
        # A prize's title is a reason too, but only in the chest is that gold from outside.
        lines.filter(reason=reason, from_outside=True).exclude(character=None).update(kind=kind)


def make_guests_characters(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label)._base_manager.using(schema_editor.connection.alias)

    new_ids = {}
    for guest in list(rows("crowd.Guest").order_by("pk").values("pk", *LOGGED)):
        old_id = guest.pop("pk")
        new_ids[old_id] = rows("knights.Character").create(**guest).pk
        # The keys below must find a guest with the new id, until a later migration repoints them.
        rows("crowd.Guest").get_or_create(guest, pk=new_ids[old_id])
    for line in (
        rows("crowd.GuestLine")
        .order_by("pk")
        .values("guest", "gold", "reason", "from_outside", *LOGGED)
    ):
        rows("knights.PurseLine").create(character_id=new_ids[line.pop("guest")], **line)
    for guest, phone in rows("crowd.GuestSeat").exclude(phone="").values_list("guest", "phone"):
        rows("knights.Seat").create(character_id=new_ids[guest], phone=phone)
    for label in REFER_TO_GUESTS:
        for pk, guest in list(rows(label).exclude(guest=None).values_list("pk", "guest")):
            rows(label).filter(pk=pk).update(guest=new_ids[guest])


class Migration(migrations.Migration):
    dependencies = [
        ("crowd", "0002_plain_names"),
        ("knights", "0005_purses_and_seats"),
        ("prizes", "0002_plain_names"),
    ]

    operations = [
        migrations.RunPython(give_purse_lines_their_kinds),
        migrations.RunPython(make_guests_characters),
    ]

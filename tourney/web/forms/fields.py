"""Shared form fields, and Django forms generated from pydantic schemas."""

from collections.abc import Collection
from enum import Enum
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin

from django import forms
from pydantic import Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from knights.heraldry.arms import Arms
from tourney.engine.names import Name
from tourney.engine.schema import Gold, Schema, WholeNumber, error_message
from tourney.web.forms.base import CommandForm
from tourney.web.forms.edits import EditForm

SchemaT = TypeVar("SchemaT", bound=Schema)

NUMERIC = {"inputmode": "numeric", "autocomplete": "off"}


class TypedField(forms.CharField):
    """A text field that a pydantic type parses, so that forms accept what files accept."""

    def __init__(self, value_type: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.adapter = TypeAdapter(value_type)

    def clean(self, value: Any) -> Any:
        if not (text := super().clean(value)):
            return None
        try:
            return self.adapter.validate_python(text)
        except ValidationError as error:
            raise forms.ValidationError(error_message(error.errors()[0])) from None


def name_field(**kwargs: Any) -> TypedField:
    return TypedField(Name, widget=forms.TextInput({"autocomplete": "off"}), **kwargs)


def gold_field(**kwargs: Any) -> TypedField:
    return TypedField(Gold, widget=forms.TextInput(NUMERIC), **kwargs)


def integer_field(low: int = -999, high: int = 999, **kwargs: Any) -> TypedField:
    value_type = Annotated[WholeNumber, Field(ge=low, le=high)]
    return TypedField(value_type, widget=forms.TextInput({"autocomplete": "off"}), **kwargs)


def parse_arms(code: str, message: str = "Choose one of the shields.") -> Arms:
    try:
        return Arms.parse(code)
    except ValueError:
        raise forms.ValidationError(message) from None


def knight_field(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, required=False, empty_value=None)


def enum_field(kind: type[Enum], label: str, **kwargs: Any) -> forms.TypedChoiceField:
    kwargs.setdefault("widget", forms.RadioSelect)
    return forms.TypedChoiceField(label=label, choices=choices(kind), coerce=kind, **kwargs)


def choices(kind: type[Enum]) -> list[tuple[str, str]]:
    return [(member.value, getattr(member, "label", member.value)) for member in kind]


def _schema_extra(info: FieldInfo, key: str) -> str:
    extra = info.json_schema_extra
    return str(extra.get(key, "")) if isinstance(extra, dict) else ""


def _form_field(info: FieldInfo) -> forms.Field:
    kind = info.annotation
    common: dict[str, Any] = {"label": info.title, "help_text": info.description or ""}
    if kind is bool:
        return forms.BooleanField(required=False, **common)
    if kind == bool | None:
        widget, blank = forms.NullBooleanSelect(), _schema_extra(info, "blank")
        widget.choices = [("unknown", blank), ("true", "Yes"), ("false", "No")]
        return forms.NullBooleanField(widget=widget, **common)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return forms.ChoiceField(choices=choices(kind), **common)
    if get_origin(kind) is frozenset:
        members, boxes = choices(get_args(kind)[0]), forms.CheckboxSelectMultiple
        return forms.MultipleChoiceField(choices=members, widget=boxes, required=False, **common)
    attrs = {"autocomplete": "off"} | ({"placeholder": info.examples[0]} if info.examples else {})
    return forms.CharField(required=info.is_required(), widget=forms.TextInput(attrs), **common)


class EditDialog(EditForm, CommandForm):
    """A dialog that starts from current values, and changes only those that are edited."""

    template = "web/forms/edit_dialog.html"


class SchemaForm(EditForm, Generic[SchemaT]):
    """A form with a field for each titled schema field. Once valid, `value` is the result."""

    value: SchemaT

    def __init__(
        self,
        start: SchemaT,
        data: Any = None,
        prefix: str | None = None,
        only: Collection[str] = (),
    ) -> None:
        super().__init__(data, prefix=prefix, initial=start.stored())
        self.start = start
        self.infos = {
            info.alias or name: info
            for name, info in type(start).model_fields.items()
            if info.title and (not only or (info.alias or name) in only)
        }
        self.fields.update({name: _form_field(info) for name, info in self.infos.items()})

    @property
    def snapshot_name(self) -> str:
        return self.add_prefix(f"initial-{type(self.start).__name__}")

    def groups(self) -> dict[str, list[forms.BoundField]]:
        groups: dict[str, list[forms.BoundField]] = {}
        for name, info in self.infos.items():
            groups.setdefault(_schema_extra(info, "group"), []).append(self[name])
        return groups

    def typed(self) -> dict[str, Any]:
        data = self.start.stored()
        for name, info in self.infos.items():
            if (value := self.cleaned_data.get(name, data[name])) != "":
                data[name] = value
            else:
                data[name] = None if type(None) in get_args(info.annotation) else info.default
        return data

    def clean(self) -> None:
        try:
            self.value = self.start.model_validate(self.typed())
        except ValidationError as invalid:
            for error in invalid.errors():
                self.add_error(self.field_at(error["loc"]), error_message(error))

    def field_at(self, path: tuple[int | str, ...]) -> str | None:
        return str(path[0]) if path and path[0] in self.fields else None

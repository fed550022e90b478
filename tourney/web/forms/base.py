"""The base class of the forms that supply an action's arguments."""

from typing import Any

from django import forms

from tourney.core.errors import InvalidInput
from tourney.core.log.actions import ActionContext


class CommandForm(forms.Form):
    """A form whose cleaned data are an action's arguments. With a `title`, GET shows a dialog."""

    title = ""
    lead = ""
    submit = "Do it"
    template = "web/forms/dialog.html"
    buttons = ""
    """This names a choice field to draw as buttons in place of `submit`, which saves a tap."""

    def __init__(self, ctx: ActionContext, data: Any = None, **ids: Any) -> None:
        super().__init__(data, auto_id="dialog-%s")
        self.ctx = ctx
        self.prepare(**ids)

    def prepare(self, *args: Any, **ids: Any) -> None:
        """Set the labels, choices and initial values from the ids in the URL."""

    def offer(self, name: str, choices: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def button_choices(self) -> Any:
        return getattr(self.fields.get(self.buttons), "choices", [])

    def arguments(self) -> dict[str, Any]:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            label = self.fields[name].label if name in self.fields else ""
            raise InvalidInput(f"{label}: {errors[0]}" if label else str(errors[0]))
        return self.cleaned_data

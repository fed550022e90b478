"""The form that reads a roster of knights and carries it from one preview to the next."""

from typing import Any

from django import forms

from knights.actions.roster import MAX_KNIGHTS
from knights.drafts import KnightDraft
from knights.rosters.columns import Columns
from knights.rosters.limits import MAX_BYTES, Rows, UnreadableRoster
from knights.rosters.parser import Roster
from knights.rosters.reading.files import (
    SheetChoiceNeeded,
    as_text,
    row_of_line,
    rows_of_file,
    rows_of_text,
)
from knights.selectors.knights import knight_states, sheet_type
from tourney.core.log.scope import ReadScope


class RosterForm(forms.Form):
    """Nothing is stored between previews: the corrected table is posted back as `text`."""

    file = forms.FileField(
        label="A file",
        required=False,
        allow_empty_file=True,
        help_text="CSV, TSV, Markdown, xlsx or ods.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.md,.xlsx,.xlsm,.ods"}),
    )
    sheet = forms.CharField(
        label="The sheet to read", required=False, help_text="Choose the file again, too."
    )
    text = forms.CharField(
        label="Or paste a table",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 9, "wrap": "off", "placeholder": "Name, Level\nSir Odo, 5\nDame Maud, 7"}
        ),
    )

    roster: Roster | None = None
    table_text = ""
    asks_for_sheet = False
    differs_from_preview = False

    def __init__(self, scope: ReadScope, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.scope = scope
        self.columns = Columns(sheet_type(scope))

    def clean(self) -> None:
        if self.errors:
            return
        present = knight_states(self.scope).values()
        try:
            previewed = self._rows()
            rows = self._apply_corrections([list(row) for row in previewed])
            taken = [name for knight in present for name in (knight.name, knight.true_name)]
            roster = Roster(rows, self.columns, taken)
            if "bring" in self.data and rows != previewed:
                # Leaving a row out can change how a column is read for the others.
                seen = {k.name: k for k in Roster(previewed, self.columns, taken).entrants}
                self.differs_from_preview = any(seen.get(k.name) != k for k in roster.entrants)
        except UnreadableRoster as reason:
            self.asks_for_sheet = isinstance(reason, SheetChoiceNeeded)
            file = self.cleaned_data["file"]
            raise forms.ValidationError(f"{file.name}: {reason}" if file else str(reason)) from None
        if len(roster.lines) + len(present) > MAX_KNIGHTS:
            raise forms.ValidationError(
                f"A tournament holds at most {MAX_KNIGHTS:,} knights. "
                f"This roster has {len(roster.lines):,}, and {len(present):,} have come already."
            )
        self.roster, self.table_text = roster, as_text(rows)

    @property
    def is_confirmed(self) -> bool:
        """Tell whether the DM accepted a valid preview that showed exactly what will be stored."""
        rules = self.scope.settings_revision.rules
        is_accepted = "bring" in self.data and self.data.get("rules", rules) == rules
        is_valid = self.roster is not None and not self.roster.problems
        return is_accepted and is_valid and not self.differs_from_preview

    def drafts(self) -> list[KnightDraft]:
        assert self.roster
        return KnightDraft.all_in(self.roster)

    def _rows(self) -> Rows:
        if file := self.cleaned_data["file"]:
            return rows_of_file(file.read(MAX_BYTES + 1), self.columns, self.cleaned_data["sheet"])
        if not self.cleaned_data["text"].strip():
            raise UnreadableRoster("Choose a file, or paste a table.")
        return rows_of_text(self.cleaned_data["text"], self.columns)

    def _apply_corrections(self, rows: Rows) -> Rows:
        """Apply the DM's corrections. An omitted row is emptied, so the rest keep their numbers."""
        top, headings = self.columns.headings_in(rows)
        for number, row in enumerate(rows, start=1):
            if (line := self.data.get(f"row-{number}")) is not None:
                row[:] = row_of_line(line)
            if number > top + 1 and f"without-row-{number}" in self.data:
                row.clear()
            for index in range(len(headings) if row else 0):
                if (typed := self.data.get(f"cell-{number}-{index}")) is not None:
                    row += [""] * (index + 1 - len(row))
                    row[index] = typed
        for index, heading in enumerate(headings):
            if f"without-column-{index}" in self.data:
                headings[index] = f"left out: {heading}"
        return rows

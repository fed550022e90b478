"""Counts taps in the browser, and checks each task against its budget of taps."""

from contextlib import contextmanager

# A press is one tap, and so is a typed or chosen value. The count outlives a change of page.
COUNTER = """{
  const count = () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1);
  let typingIn = null;
  addEventListener("pointerdown", () => { typingIn = null; count(); }, true);
  addEventListener("keydown", ({ key }) => {
    if (key === "Enter") typingIn = null;
    // A die that is typed ahead of its box makes no input event.
    else if (!typingIn) { typingIn = "keys"; count(); }
  }, true);
  addEventListener("input", ({ target }) => {
    if (target.matches("[type=checkbox], [type=radio]")) return;
    if (typingIn === target || typingIn === "keys") return;
    typingIn = target;
    count();
  }, true);
}"""


def counted(page):
    page.add_init_script(COUNTER)
    page.evaluate(f"() => {COUNTER}")
    return page


class Taps:
    def __init__(self, budgets):
        self.budgets = budgets
        self.most = {}

    @contextmanager
    def to(self, page, job, times=1):
        page.evaluate("sessionStorage.taps = 0")
        yield
        page.wait_for_load_state()
        taps = int(page.evaluate("sessionStorage.taps")) / times
        assert 1 <= taps <= self.budgets[job], f"It took {taps:g} taps to {job}."
        self.most[job] = max(taps, self.most.get(job, 0))

    def __str__(self):
        return "\n".join(f"{n:3g} of {self.budgets[job]:2}: {job}" for job, n in self.most.items())

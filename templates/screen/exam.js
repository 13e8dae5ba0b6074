// The exam's screen: one question, its buttons and the palette.

const TYPE_NAMES = {
  MCQ: "MCQ: choose one",
  MSQ: "MSQ: choose one or more",
  NAT: "NAT: enter a number",
};
const STATE_NAMES = {
  "not-visited": "not visited",
  "not-answered": "not answered",
  answered: "answered",
  marked: "marked for review",
  "answered-marked": "answered and marked for review",
};

function isAnswered(at) {
  return responseTo(QUESTIONS[at], state.entries[at]) !== null;
}

function paletteState(at) {
  if (state.marked[at]) return isAnswered(at) ? "answered-marked" : "marked";
  if (isAnswered(at)) return "answered";
  return state.visited[at] ? "not-answered" : "not-visited";
}

function drawQuestion() {
  const { at } = state;
  const { type, marks } = QUESTIONS[at];
  const final = Boolean(state.checked[at]);
  $("number").textContent = `Question ${at + 1} of ${QUESTIONS.length}`;
  $("type").textContent = TYPE_NAMES[type];
  $("worth").replaceChildren(
    element("b", "gain", counted(marks, "mark")),
    " · ",
    type === "MCQ" ? element("b", "loss", `−${marks}/3 if wrong`) : "no penalty",
  );
  $("question").replaceChildren(questionSheet(at, final));
  $("numeric").hidden = type !== "NAT" || final;
  $("entry-note").textContent = "";
  $("feedback").replaceChildren(...(final ? [explanation(at)] : []));
  $("page").scrollTop = $("work").scrollTop = 0;
}

// Whatever can change while one question stays on the screen.
function drawControls() {
  const { at, practice } = state;
  const final = Boolean(state.checked[at]);
  const entry = state.entries[at];
  for (const box of all("input", $("question"))) box.checked = entry.includes(box.value);
  if ($("entry").value !== entry) $("entry").value = entry;
  $("next").textContent = !practice ? "Save & Next" : final ? "Next" : "Check answer";
  $("next").disabled = practice && !final && !isAnswered(at);
  $("clear").disabled = final;
  $("previous").disabled = at === 0;
  $("review").hidden = practice;
  $("hint").hidden = $("skip").hidden = !practice;
  $("hint").disabled = final || !$(`help-${at}`)?.content.querySelector(".hint").hasChildNodes();
  $("skip").disabled = final;
  $("candidate").textContent = state.name;
  $("submit").textContent = practice ? "Finish" : "Submit";
  if (SET.hasKeys) $("stop-clock").hidden = !state.deadline;
  drawPalette();
}

function drawPalette() {
  const states = QUESTIONS.map((_, at) => paletteState(at));
  [...$("palette").children].forEach((button, at) => {
    const outcome = state.checked[at] ? mark(QUESTIONS[at], state.entries[at]).outcome : "";
    button.firstChild.dataset.state = outcome || states[at];
    button.setAttribute("aria-label", `Question ${at + 1}, ${outcome || STATE_NAMES[states[at]]}`);
    button.setAttribute("aria-current", at === state.at);
    button.tabIndex = at === state.at ? 0 : -1;
  });
  for (const badge of all("[data-count]")) {
    badge.textContent = states.filter((each) => each === badge.dataset.state).length;
  }
}

// On a phone the palette takes the question's place.
function showPalette(open) {
  $("exam").classList.toggle("choosing", open);
  $("open-palette").setAttribute("aria-expanded", open);
}

// Changes the question on the screen, unless time ran out or another tab has left it.
function act(edit) {
  const { at } = state;
  change(() => {
    if (state.screen === "exam" && state.at === at) edit(at);
  });
}

function setEntry(entry) {
  act((at) => {
    if (!state.checked[at]) state.entries[at] = entry;
  });
}

function goTo(at) {
  showPalette(false);
  act(() => (state.at = at));
  $("number").focus();
}

function moveOn(marked) {
  const last = state.at === QUESTIONS.length - 1;
  act((at) => {
    state.marked[at] = marked;
    if (!last) state.at += 1;
  });
  if (last) askToSubmit("That was the last question. ");
}

function askToSubmit(lead = "") {
  if (state.screen !== "exam") return;
  const [title, yes] = state.practice ? ["Finish practising?", "Finish"] : ["Submit the test?", "Submit"];
  const text = `${lead}Once you ${yes.toLowerCase()}, you cannot change your answers.`;
  askFirst({ title, text, yes, counts: true }, () => act(() => (state.screen = "result")));
}

function showFeedback() {
  $("feedback").focus({ preventScroll: true });
  $("feedback").firstChild?.firstChild.scrollIntoView({ block: "center" });
}

for (const at of QUESTIONS.keys()) {
  const button = element("button", "", element("span", "badge", at + 1));
  button.onclick = () => goTo(at);
  $("palette").append(button);
}

// The palette is one stop for Tab, and the arrows move within it.
$("palette").onkeydown = (event) => {
  const buttons = [...$("palette").children];
  const row = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
  if (!step) return;
  event.preventDefault();
  buttons[buttons.indexOf(event.target) + step]?.focus();
};

$("question").onchange = () => {
  setEntry(all("input:checked", $("question")).map((box) => box.value).join(";"));
};

$("work").onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === "Enter" && event.target.matches("#number, #feedback")) {
    event.preventDefault(); // or it would also press the button of a dialog that this opens
    $("next").click();
  }
  const box = all("input", $("question")).find((each) => each.value === event.key.toUpperCase());
  box?.focus();
  box?.click();
  // A digit typed on arriving at a NAT goes to its field.
  if (/^[-.0-9]$/.test(event.key) && !$("numeric").hidden) $("entry").focus();
};

$("work").onsubmit = (event) => {
  event.preventDefault();
  if (!state.practice || state.checked[state.at]) return moveOn(0);
  act((at) => {
    state.checked[at] = Number(isAnswered(at));
    state.marked[at] = 0;
  });
  showFeedback();
};

$("review").onclick = () => moveOn(1);
$("skip").onclick = () => moveOn(0);
$("clear").onclick = () => setEntry("");
$("previous").onclick = () => goTo(state.at - 1);
$("submit").onclick = () => askToSubmit();
$("hint").onclick = () => {
  const hint = copyOf("help", state.at).querySelector(".hint");
  $("feedback").replaceChildren(element("div", "paper", panel("Hint", hint)));
  showFeedback();
};
$("open-palette").onclick = () => {
  showCalculator(false);
  showPalette(!$("exam").classList.contains("choosing"));
};

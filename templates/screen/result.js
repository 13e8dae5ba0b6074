// Feedback on one answer, the result of the whole set, and the answers as a file.

const OUTCOMES = { correct: "✓ Correct", wrong: "✗ Wrong", blank: "– Not answered" };

// A question with the student's choices. Only a final one shows which are right.
function questionSheet(at, final) {
  const sheet = copyOf("question", at);
  const options = sheet.querySelector(".options");
  options?.setAttribute("role", QUESTIONS[at].type === "MCQ" ? "radiogroup" : "group");
  options?.setAttribute("aria-label", "Options");
  for (const box of all("input", sheet)) {
    box.name = `options-${at}`;
    box.checked = state.entries[at].includes(box.value);
    box.disabled = final;
    const right = final && QUESTIONS[at].key.includes(box.value);
    if (right || (final && box.checked)) {
      const words = !right ? "✗ Your choice" : box.checked ? "✓ Your choice" : "✓ Right option";
      box.parentElement.classList.add(right ? "correct" : "wrong");
      box.parentElement.append(element("span", "tag", words));
    }
  }
  return sheet;
}

function panel(title, body) {
  return element("section", "panel", element("h4", "", title), body);
}

function signedMarks(thirds) {
  return (thirds > 0 ? "+" : "") + shownMarks(thirds);
}

function explanation(at) {
  const question = QUESTIONS[at];
  const { response, outcome, thirds, mistake } = mark(question, state.entries[at]);
  const help = copyOf("help", at);
  const fact = (name, value) => element("span", "", `${name}: `, element("b", "", value));
  const verdict = element(
    "p",
    `verdict ${outcome}`,
    element("strong", "", OUTCOMES[outcome]),
    fact("Your answer", response === null ? "none" : spoken(response)),
    fact("Key", spoken(question.key)),
    fact("Marks", signedMarks(thirds)),
  );
  const parts = [verdict];
  if (mistake >= 0) parts.push(panel("The likely mistake", all(".mistake", help)[mistake]));
  const solution = help.querySelector(".solution");
  if (solution.hasChildNodes()) parts.push(panel("Solution", solution));
  return element("div", "paper", ...parts);
}

function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

function timeSpent(milliseconds) {
  return clockFace(Math.round(milliseconds / 1000));
}

function topicRow(topic, rows) {
  const right = rows.filter((row) => row.outcome === "correct").length;
  const earned = shownMarks(total(rows.map((row) => row.thirds)));
  const cells = [
    `${right} of ${rows.length}`,
    `${earned} of ${total(rows.map((row) => row.marks))}`,
    timeSpent(total(rows.map((row) => row.spent))),
  ];
  return element("tr", "", element("th", "", topic), ...cells.map((cell) => element("td", "", cell)));
}

function unbroken(words) {
  return words.replaceAll(" ", "\u00a0");
}

function reviewOf({ type, topic, key, response, outcome, thirds, spent }, at) {
  // The key to a blank stays folded away, for a student who goes on untimed.
  const answers = response === null ? [] : [`you ${spoken(response)}`, `key ${spoken(key)}`];
  const facts = [type, topic, timeSpent(spent), ...answers.map(unbroken)];
  const summary = element(
    "summary",
    "",
    element("b", "", `Q.${at + 1}`),
    element("b", "outcome", OUTCOMES[outcome]),
    element("span", "facts", facts.join(" · ")),
    element("b", "earned", signedMarks(thirds)),
  );
  const review = element("details", `review ${outcome}`, summary);
  // Filled on opening: a set may have thousands of questions.
  review.ontoggle = () => {
    if (review.children.length > 1) return;
    review.append(element("div", "paper", questionSheet(at, true)), explanation(at));
  };
  return review;
}

function drawResult() {
  const answered = QUESTIONS.filter((_, at) => isAnswered(at)).length;
  $("time-up").hidden = !state.timeUp;
  $("sitting").textContent = [
    state.deadline ? "Timed" : "Untimed",
    `${answered} of ${QUESTIONS.length} answered`,
    `${timeSpent(total(state.spent))} spent`,
  ].join(" · ");
  $("answers").value = answersText(state.name, state.entries);
  $("copied").textContent = "";
  if (!SET.hasKeys) return;

  const rows = QUESTIONS.map((question, at) => ({
    ...question,
    ...mark(question, state.entries[at]),
    spent: state.spent[at],
  }));
  $("score").textContent = shownMarks(total(rows.map((row) => row.thirds)));
  $("lost").textContent = shownMarks(total(rows.map((row) => Math.max(0, -row.thirds))));
  for (const outcome of Object.keys(OUTCOMES)) {
    $(outcome).textContent = rows.filter((row) => row.outcome === outcome).length;
  }
  const topics = [...new Set(rows.map((row) => row.topic))].sort();
  $("topics").replaceChildren(
    ...topics.map((topic) => topicRow(topic, rows.filter((row) => row.topic === topic))),
  );
  $("reviews").replaceChildren(...rows.map(reviewOf));
  $("open-all").textContent = "Open all";
  $("go-on").hidden = answered === QUESTIONS.length;
}

$("save").onclick = () => {
  const words = state.name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = [...words.join("-")].slice(0, 40).join("");
  const link = element("a");
  link.download = `answers-${SET.code}${name && `-${name}`}.txt`;
  link.href = URL.createObjectURL(new Blob([$("answers").value], { type: "text/plain;charset=utf-8" }));
  link.click();
  $("copied").textContent = `Look for ${link.download} in your downloads. If it is not there, copy the answers.`;
};

$("copy").onclick = async () => {
  let copied = true;
  try {
    await navigator.clipboard.writeText($("answers").value);
  } catch {
    // A phone may deny a local file the Clipboard API.
    $("answers").select();
    copied = document.execCommand("copy");
  }
  $("copied").textContent = copied ? "Copied." : "Select the text below, and copy it.";
};

if (SET.hasKeys) {
  $("open-all").onclick = () => {
    const open = $("open-all").textContent === "Open all";
    for (const review of $("reviews").children) review.open = open;
    $("open-all").textContent = open ? "Close all" : "Open all";
  };
}

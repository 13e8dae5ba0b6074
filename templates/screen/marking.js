// GATE's marking rules, as in gatequiz/marking.py. Marks are counted in thirds, to stay exact.

// What is on the screen, as an answer: "B", "A;C", "-0.25", or null for a blank.
function responseTo(question, entry) {
  if (question.type !== "NAT") return entry || null;
  if (!/[0-9]/.test(entry)) return null;
  return entry.replace(/\.$/, "").replace(/^(-?)\./, (_, sign) => `${sign}0.`);
}

// Compares decimals as whole numbers: floats cannot tell 0.3 from 0.30000000000000001.
function atMost(left, right) {
  const parts = [left, right].map((decimal) => decimal.split("."));
  const places = Math.max(...parts.map(([, fraction = ""]) => fraction.length));
  const [a, b] = parts.map(([whole, fraction = ""]) => BigInt(whole + fraction.padEnd(places, "0")));
  return a <= b;
}

function matches(question, answer, response) {
  if (question.type !== "NAT") return response === answer;
  const [low, high] = answer.split(" to ");
  return atMost(low, response) && atMost(response, high);
}

// The place of the named mistake, or -1.
function mistakeIn(question, response) {
  const { type, key, mistakes } = question;
  if (type === "NAT") return mistakes.findIndex((range) => matches(question, range, response));
  const ticked = mistakes.findIndex((option) => response.includes(option) && !key.includes(option));
  const missed = mistakes.findIndex((option) => key.includes(option) && !response.includes(option));
  return ticked >= 0 ? ticked : missed;
}

function mark(question, entry) {
  const response = responseTo(question, entry);
  if (response === null) return { response, outcome: "blank", thirds: 0, mistake: -1 };
  if (matches(question, question.key, response)) {
    return { response, outcome: "correct", thirds: 3 * question.marks, mistake: -1 };
  }
  const thirds = question.type === "MCQ" ? -question.marks : 0;
  return { response, outcome: "wrong", thirds, mistake: mistakeIn(question, response) };
}

function shownMarks(thirds) {
  return (thirds / 3).toFixed(thirds % 3 ? 2 : 0).replace("-", "−");
}

// A key or a response in a sentence: "A, C" for "A;C", and "5" for "5 to 5".
function spoken(answer) {
  const [low, high] = answer.split(" to ");
  return (low === high ? low : answer).replace(/;/g, ", ").replace(/-/g, "−");
}

// The form that `gatequiz check` reads.
function answersText(name, entries) {
  const lines = QUESTIONS.map((each, at) => `${at + 1} ${responseTo(each, entries[at]) ?? "-"}`);
  const named = name ? [`Name: ${name}`] : [];
  return ["gatequiz answers", `Set: ${SET.code}`, ...named, ...lines, ""].join("\n");
}

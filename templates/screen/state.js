// The sitting, kept in the browser's storage or, failing that, in the address's fragment.

const STORE = `gatequiz-1-${SET.code}-${SET.hasKeys ? "study" : "hand-in"}`;
const ENTRY = {
  MCQ: /^[A-D]?$/,
  MSQ: /^([A-D](;[A-D]){0,3})?$/,
  NAT: /^(?=.{0,20}$)-?[0-9]*\.?[0-9]*$/,
};

function freshState() {
  const each = (value) => QUESTIONS.map(() => value);
  return {
    revision: 0,
    screen: "start",
    name: "",
    practice: false,
    deadline: 0, // by the wall clock, so it runs while the page is closed; 0 is untimed
    timeUp: false,
    at: 0,
    entries: each(""),
    visited: each(0),
    marked: each(0),
    checked: each(0), // its key has been shown, so its answer is final
    spent: each(0), // milliseconds
  };
}

// Anyone can edit an address, so nothing is trusted until it has the shape of a fresh state.
function isState(found) {
  const alike = (value, model) =>
    Array.isArray(model)
      ? Array.isArray(value) &&
        value.length === model.length &&
        value.every((item) => typeof item === typeof model[0])
      : typeof value === typeof model;
  return (
    Object.entries(freshState()).every(([field, model]) => alike(found[field], model)) &&
    ["start", "exam", "result"].includes(found.screen) &&
    found.at in QUESTIONS &&
    (SET.hasKeys || !(found.practice || found.checked.some(Boolean))) &&
    found.entries.every((entry, at) => ENTRY[QUESTIONS[at].type].test(entry))
  );
}

function readState(read) {
  try {
    const found = JSON.parse(read());
    return isState(found) ? found : null;
  } catch {
    return null;
  }
}

function hasStorage() {
  try {
    localStorage.setItem(`${STORE}-trial`, "1");
    localStorage.removeItem(`${STORE}-trial`);
    return true;
  } catch {
    return false;
  }
}

let state = freshState();
let storageWorks = hasStorage();

// Takes the newest copy, as another tab may have moved on.
function loadState() {
  const stored = readState(() => localStorage.getItem(STORE));
  const inAddress = readState(() => decodeURIComponent(location.hash.split(`#${STORE}=`)[1]));
  for (const found of [stored, inAddress]) {
    if (found && found.revision > state.revision) state = found;
  }
}

function saveState() {
  state.revision += 1;
  const text = JSON.stringify(state);
  try {
    localStorage.setItem(STORE, text);
  } catch {
    storageWorks = false;
    const address = `${location.href.split("#")[0]}#${STORE}=${encodeURIComponent(text)}`;
    try {
      history.replaceState(null, "", address);
    } catch {
      location.replace(address); // some viewers refuse the History API to a local file
    }
  }
}

// The field for a NAT's number. From any keyboard it takes only what the keypad can type.

const REFUSED = "Use up to 20 digits, one point and a minus sign. Write a fraction as a decimal.";

function takeEntry() {
  const field = $("entry");
  const typed = field.value.trim().replace(/[−–]/g, "-");
  const kept = state.entries[state.at];
  if (ENTRY.NAT.test(typed)) {
    if (typed !== field.value) field.value = typed;
    setEntry(typed);
    return;
  }
  const caret = Math.max(0, field.selectionStart - (field.value.length - kept.length));
  field.value = kept;
  field.setSelectionRange(caret, caret);
  // The note stays up, or "1/3" would become 13 unnoticed.
  $("entry-note").textContent = REFUSED;
}

function pressKeypad(key) {
  const field = $("entry");
  const moveCaret = (to) => field.setSelectionRange(Math.max(0, to), Math.max(0, to));
  const caret = field.selectionStart;
  if (key === "←" || key === "→") return moveCaret(caret + (key === "←" ? -1 : 1));
  if (key === "−") {
    const negative = field.value.startsWith("-");
    field.value = negative ? field.value.slice(1) : `-${field.value}`;
    moveCaret(caret + (negative ? -1 : 1));
  } else if (key === "⌫") backspace(field);
  else if (key === "Clear") field.value = "";
  else typeInto(field, key);
  takeEntry();
}

$("entry").oninput = takeEntry;
wireKeys($("keypad"), $("entry"), pressKeypad);

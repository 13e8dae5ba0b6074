// A scientific calculator. What is typed is parsed here, and never run as code.

class CalculatorError extends Error {}

const UNFINISHED = "Incomplete calculation";
// The longest names come first, so that "sinh" is not read as "sin".
const TOKEN =
  /(?:\d+\.?\d*|\.\d+)(?:E[+-]?\d+)?|(?:sin|cos|tan)h|a?(?:sin|cos|tan)|log₂|log2(?=\()|log|ln|exp|sqrt|abs|mod|ans|pi|⁻¹|\S/gi;
const SPELLINGS = new Map(
  Object.entries({ "×": "*", "÷": "/", "π": "pi", "√": "sqrt", "log₂": "log2", E: "exponent" }),
);

function factorial(number) {
  if (!Number.isInteger(number) || number < 0) return NaN;
  if (number > 170) return Infinity;
  return number ? number * factorial(number - 1) : 1;
}

const POSTFIX = new Map(Object.entries({ "!": factorial, "²": (x) => x * x, "⁻¹": (x) => 1 / x }));

function calculatorFunctions(degrees) {
  const unit = degrees ? Math.PI / 180 : 1;
  // π is not exact, so sin 180° would be 1.2e-16, and tan 90° a large number.
  const snapped = (wave) => (x) => {
    const value = wave(x * unit);
    return Math.abs(value) < 1e-15 * Math.abs(x * unit) ? 0 : value;
  };
  const [sin, cos] = [snapped(Math.sin), snapped(Math.cos)];
  const { sinh, cosh, tanh, exp, sqrt, abs, log2 } = Math;
  return new Map(
    Object.entries({
      sin, cos, sinh, cosh, tanh, exp, sqrt, abs, log2,
      tan: (x) => sin(x) / cos(x),
      asin: (x) => Math.asin(x) / unit,
      acos: (x) => Math.acos(x) / unit,
      atan: (x) => Math.atan(x) / unit,
      ln: Math.log,
      log: Math.log10,
      "∛": Math.cbrt,
    }),
  );
}

// Binding from loosest to tightest: + −, then × ÷ mod, then a sign, then ^, then ! ² ⁻¹.
function calculate(text, { degrees = true, ans = 0 } = {}) {
  const tokens = (text.replace(/−/g, "-").match(TOKEN) ?? []).map(
    (token) => SPELLINGS.get(token) ?? token.toLowerCase(),
  );
  const functions = calculatorFunctions(degrees);
  const constants = new Map(Object.entries({ pi: Math.PI, e: Math.E, ans }));
  const take = (token) => tokens[0] === token && tokens.shift();
  const defined = (value) => {
    if (Number.isFinite(value)) return value;
    throw new CalculatorError(Number.isNaN(value) ? "Not defined" : "Not defined, or too large");
  };
  // Without this, 0.1 + 0.2 − 0.3 would show the floats' own error.
  const add = (a, b) => (Math.abs(a + b) < 1e-15 * Math.abs(a) ? 0 : a + b);

  function sum() {
    let value = product();
    for (;;) {
      if (take("+")) value = add(value, product());
      else if (take("-")) value = add(value, -product());
      else return defined(value);
    }
  }

  function product() {
    let value = signed();
    for (;;) {
      const next = tokens[0];
      if (take("*")) value *= signed();
      else if (take("/")) value /= signed();
      else if (take("mod")) {
        const divisor = signed();
        value -= divisor * Math.floor(value / divisor);
      } else if (next === "(" || constants.has(next) || functions.has(next)) value *= power();
      else return defined(value);
    }
  }

  function signed() {
    if (take("-")) return -signed();
    return take("+") ? signed() : power();
  }

  function power() {
    let base = atom();
    while (POSTFIX.has(tokens[0])) base = defined(POSTFIX.get(tokens.shift())(base));
    return defined(take("^") ? base ** signed() : base);
  }

  function atom() {
    const token = tokens.shift() ?? "";
    if (/^\.?\d/.test(token)) return Number(token);
    if (constants.has(token)) return constants.get(token);
    if (functions.has(token)) return defined(functions.get(token)(atom()));
    if (token !== "(") throw new CalculatorError(UNFINISHED);
    const value = sum();
    if (tokens.length && !take(")")) throw new CalculatorError(UNFINISHED); // the last may be left off
    return value;
  }

  const value = sum();
  if (tokens.length) throw new CalculatorError(UNFINISHED);
  return value;
}

function shownNumber(value) {
  return String(Number(value.toPrecision(12))).replace("e", "E").replace(/-/g, "−");
}

const calculator = { ans: 0, memory: 0, finished: false };
const FUNCTION_KEYS = { e: "e", "eˣ": "exp(", "10ˣ": "10^(", "|x|": "abs(" };
for (const name of "sin cos tan sinh cosh tanh asin acos atan ln log log₂ √ ∛".split(" ")) {
  FUNCTION_KEYS[name] = `${name}(`;
}
const OTHER_KEYS = { "x²": "²", "xʸ": "^", "1/x": "⁻¹", "n!": "!", mod: " mod ", Exp: "E" };

function finishSum() {
  if (calculator.finished) return true;
  try {
    const settings = { degrees: $("degrees").checked, ans: calculator.ans };
    calculator.ans = calculate($("sum").value || "0", settings);
    $("value").textContent = shownNumber(calculator.ans);
    calculator.finished = true;
  } catch (error) {
    if (!(error instanceof CalculatorError)) throw error;
    $("value").textContent = error.message;
  }
  return calculator.finished;
}

// After "=", an operator goes on from the result, and anything else starts afresh.
function carryOn(text) {
  if (calculator.finished) $("sum").value = /^([-−+*×/÷^!²⁻]| mod)/.test(text) ? "Ans" : "";
  calculator.finished = false;
}

function pressCalculator(key) {
  const field = $("sum");
  if (key === "=") finishSum();
  else if (key === "MC" || key === "M+") {
    if (key === "MC") calculator.memory = 0;
    else if (finishSum()) calculator.memory += calculator.ans;
    $("memory").textContent = calculator.memory ? `M = ${shownNumber(calculator.memory)}` : "";
  } else if (key === "C") {
    carryOn("");
    field.value = "";
    $("value").textContent = "0";
  } else if (key === "⌫") {
    calculator.finished = false;
    backspace(field);
  } else if (key in FUNCTION_KEYS) pressFunction(FUNCTION_KEYS[key]);
  else {
    const text = key === "MR" ? `(${shownNumber(calculator.memory)})` : (OTHER_KEYS[key] ?? key);
    carryOn(text);
    typeInto(field, text);
  }
  if (field.selectionStart === field.value.length) field.scrollLeft = field.scrollWidth;
}

function pressFunction(opening) {
  const field = $("sum");
  carryOn(opening);
  // After a 2, "10^(" must not run on as 210, nor "e" and "−1" as 2e−1.
  const joins = /[^-−+*×/÷^(\s]$/.test(field.value.slice(0, field.selectionStart));
  typeInto(field, joins ? `×${opening}` : opening);
}

function showCalculator(open) {
  $("calculator").hidden = !open;
  $("open-calculator").setAttribute("aria-expanded", open);
}

function closeCalculator() {
  showCalculator(false);
  $("open-calculator").focus();
}

wireKeys($("calculator-keys"), $("sum"), pressCalculator);
$("sum").onbeforeinput = (event) => {
  const replaces = $("sum").selectionStart !== $("sum").selectionEnd;
  if (event.data && !replaces) carryOn(event.data);
  else if (event.inputType !== "insertLineBreak") calculator.finished = false;
};
$("sum").onpointerdown = () => (calculator.finished = false);
$("sum").onkeydown = (event) => {
  if (event.key === "Enter" || event.key === "=") {
    event.preventDefault();
    finishSum();
  } else if (/^(Arrow|Home|End)/.test(event.key)) calculator.finished = false;
};
$("calculator").onchange = (event) => {
  if (event.target.name === "angle") calculator.finished = false;
};
$("calculator").onkeydown = (event) => {
  if (event.key === "Escape") closeCalculator();
};
$("close-calculator").onclick = closeCalculator;
$("open-calculator").onclick = () => {
  showPalette(false);
  showCalculator($("calculator").hidden);
  $("sum").focus();
};

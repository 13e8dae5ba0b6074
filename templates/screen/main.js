// The clock, and the way from the first screen to the last.

const LOW_SECONDS = 300;
let watchedSince = null; // when the question's time was last counted; null while out of sight
let drawn = "";

function isOverdue() {
  return state.screen === "exam" && state.deadline > 0 && Date.now() >= state.deadline;
}

function countTime() {
  const now = Date.now();
  if (watchedSince !== null && state.screen === "exam") {
    state.spent[state.at] += Math.max(0, Math.min(now, state.deadline || now) - watchedSince);
  }
  watchedSince = document.hidden ? null : now;
}

// Every change comes through here, so none is lost, and none is made after the time is up.
function change(edit = () => {}) {
  loadState();
  countTime();
  if (isOverdue()) Object.assign(state, { screen: "result", timeUp: true });
  else edit();
  if (state.screen === "exam") state.visited[state.at] = 1;
  saveState();
  draw();
}

function drawClock() {
  const left = Math.max(0, Math.ceil((state.deadline - Date.now()) / 1000));
  const low = state.deadline > 0 && left <= LOW_SECONDS;
  if (state.deadline) $("clock").replaceChildren("Time left ", element("b", "", clockFace(left)));
  else $("clock").replaceChildren(state.practice ? "Practice" : "Untimed");
  if (low !== $("clock").classList.contains("low")) {
    $("announce").textContent = low ? "Five minutes or less are left." : "";
  }
  $("clock").classList.toggle("low", low);
}

function draw() {
  const { screen, at } = state;
  const wanted = screen === "exam" ? `exam ${at} ${state.checked[at]}` : `${screen} ${state.revision}`;
  for (const main of all("main")) main.hidden = main.id !== screen;
  for (const warning of all(".no-storage")) warning.hidden = storageWorks;
  $("tools").hidden = screen !== "exam";
  document.body.classList.toggle("sitting", screen === "exam");
  if (wanted !== drawn) {
    drawn = wanted;
    $("confirm").close();
    showPalette(false);
    if (screen === "exam") drawQuestion();
    else showCalculator(false);
    if (screen === "result") drawResult();
    scrollTo(0, 0);
    $(screen).querySelector("h2").focus({ preventScroll: true });
  }
  if (screen === "exam") {
    drawControls();
    drawClock();
  }
}

function begin(practice) {
  // One line, whatever was pasted: the name goes into the saved answers.
  const name = ($("name")?.value ?? "").replace(/[\s\p{Cc}]+/gu, " ").trim();
  change(() => {
    if (state.screen !== "start") return;
    const deadline = practice ? 0 : Date.now() + SET.minutes * 60_000;
    Object.assign(state, { screen: "exam", name, practice, deadline });
  });
}

function goOnUntimed() {
  change(() => {
    // The result showed the keys to what was answered, so those answers are final.
    const checked = QUESTIONS.map((_, at) => Number(isAnswered(at)));
    const at = Math.max(0, checked.indexOf(0));
    Object.assign(state, { screen: "exam", practice: true, deadline: 0, timeUp: false, checked, at });
  });
}

$("begin").onsubmit = (event) => {
  event.preventDefault();
  begin(false);
};

if (SET.hasKeys) {
  $("start-practice").onclick = () => begin(true);
  $("go-on").onclick = goOnUntimed;
  $("stop-clock").onclick = () => {
    const text = "The clock stops for good. Your answers stay, and you submit when you are ready.";
    askFirst({ title: "Go on untimed?", text, yes: "Stop the clock" }, () => {
      showPalette(false);
      act(() => (state.deadline = 0));
    });
  };
  for (const button of all(".start-again")) {
    button.onclick = () => {
      const text = "This clears your answers and the clock.";
      askFirst({ title: "Start again?", text, yes: "Clear and start again" }, () =>
        change(() => (state = { ...freshState(), revision: state.revision })),
      );
    };
  }
}

function tick() {
  if (isOverdue()) change();
  else if (state.screen === "exam") drawClock();
}

// The time on a question is banked when the page goes out of sight, since it may not come back.
function bankTime() {
  if (state.screen === "exam") change();
}

function catchUp() {
  loadState();
  if (isOverdue()) change();
  else draw();
}

addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
addEventListener("pagehide", bankTime);
document.addEventListener("visibilitychange", bankTime);
setInterval(tick, 250);

$("no-script").hidden = true;
$("begin").hidden = false;
countTime();
catchUp();

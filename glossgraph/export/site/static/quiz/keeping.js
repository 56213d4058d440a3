// Progress out to a file and in from one, and warnings when the browser may not keep it.
glossgraph.keeping = (student, onChange) => {
  const { element, button, part, counted, exchange, storage } = glossgraph;
  const { course, history } = student;
  const { PRIVATE, HISTORY_FILE_BYTES } = glossgraph.rules.exchange;
  // Where storage is not promised to last, a download is asked for after this many events.
  const WORTH_A_DOWNLOAD = 100;
  const isSafari =
    navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;
  let isLasting = false;

  function isInAnotherSite() {
    try {
      return top.location.origin !== location.origin;
    } catch {
      return true;
    }
  }

  function save(name, text) {
    element("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
  }

  function download() {
    save(
      "glossgraph-progress.jsonl",
      exchange.writeHistory(course, history.all(), { exam: history.setting("exam") }),
    );
    history.setSetting("downloaded", history.all().length);
    onChange();
  }

  function handIn() {
    const shared = history.all().filter(({ kind, rating }) => rating || !PRIVATE.includes(kind));
    save("glossgraph-answers.jsonl", exchange.writeHistory(course, shared));
  }

  async function merge(file) {
    if (file.size > HISTORY_FILE_BYTES)
      throw new exchange.BadFile("This file is too large to be a progress file.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    // By the first byte of its byte order mark; without one it is UTF-8.
    const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
    const { header, events } = exchange.readHistory(new TextDecoder(encoding).decode(bytes));
    if (!(course.id && header.glossary === course.id) && !history.areMostlyOurs(events)) {
      throw new exchange.BadFile(`This is the progress of another course, “${header.title}”.`);
    }
    if (header.exam && !student.exam()) history.setSetting("exam", header.exam);
    return history.add(events);
  }

  part("download").onclick = download;
  part("hand-in").onclick = handIn;
  part("load").onclick = () => part("file").click();
  part("file").onchange = async ({ target }) => {
    try {
      const added = await merge(target.files[0]);
      part("loaded").textContent = added
        ? `Added ${counted(added, "answer or mark", "answers and marks")}.`
        : "All of that was here already.";
    } catch (error) {
      if (!(error instanceof exchange.BadFile)) throw error;
      part("loaded").textContent = `${error.message} Nothing was added.`;
    }
    target.value = "";
    onChange();
  };

  function risk() {
    const unsaved = history.all().length - history.setting("downloaded");
    if (!history.isStored() || !storage.write("glossgraph-probe", ""))
      return "This browser is not keeping your answers. Download them before you leave.";
    if (isInAnotherSite())
      return "Inside another site's page, a browser may erase your answers at any time.";
    if (!unsaved) return "";
    if (glossgraph.marks.isKeptApart)
      return "Firefox keeps your answers only while this folder stays where it is.";
    if (isSafari && !isLasting)
      return (
        "Safari erases your answers after seven days without a visit, " +
        "unless you add this site to your Home Screen."
      );
    return !isLasting && unsaved >= WORTH_A_DOWNLOAD
      ? "This browser has not promised to keep your answers, and you have no recent copy."
      : "";
  }

  function notices() {
    const elsewhere = history.elsewhere();
    const ownTab = element(
      "a",
      { href: location.href.split("#")[0], target: "_blank", className: "button" },
      "Open in its own tab",
    );
    const notice = (words, ...actions) =>
      element(
        "div",
        { className: "notice" },
        words,
        element("p", { className: "actions" }, ...actions),
      );
    return [
      risk() &&
        notice(
          risk(),
          isInAnotherSite() && ownTab,
          history.all().length && button("Download my progress", download),
        ),
      elsewhere.length &&
        notice(
          `This browser has ${counted(elsewhere.length, "answer")} on these concepts from another address.`,
          button("Add them", () => {
            history.add(elsewhere);
            onChange();
          }),
        ),
    ].filter(Boolean);
  }

  // Firefox asks the student, so this waits until there is something to keep.
  async function askToLast() {
    isLasting = await navigator.storage?.persist?.().catch(() => false);
  }

  async function showOffline(evenIfLarge) {
    const { state, megabytes } = (await glossgraph.offline.keep(evenIfLarge)) ?? {};
    const ask = button(`Keep this site for use offline (${megabytes} MB)`, () => {
      ask.replaceWith("Copying…");
      showOffline(true);
    });
    let kept = "This site works offline, and can be added to your home screen.";
    if (course.hasPython) kept += " Python does too, once you have run it online.";
    part("offline").replaceChildren(
      { kept, large: ask, failed: "This site could not be copied for use offline." }[state] ?? "",
    );
  }

  const ready = navigator.storage?.persisted?.().then(
    (answer) => {
      isLasting = answer;
    },
    () => {},
  );
  return { ready, notices, askToLast, showOffline };
};

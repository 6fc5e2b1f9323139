// Keeps what is typed into a form[data-draft] in this browser, until the site has accepted it.
// Only what was touched is kept, with any field marked data-kept-along, which says what it is about.
import { changedSince, draftNote, quote } from "./draft_note.js";
import { draftsOf, drop, idFor, isKept, keep, upgrade } from "./draft_store.js";
import { emit, forEvery, on } from "./events.js";
import { differing, fill, isSame, mapPairs, pick, read } from "./fields.js";
import { isSpent, renewKey, spend } from "./keys.js";
import { ownToTab } from "./storage.js";

const FORM = "form[data-draft]:has(textarea)";
const lastWritten = ownToTab("written");
const drafters = new WeakMap();

export const drafterOf = (form) => drafters.get(form);
const openDrafters = () => [...document.querySelectorAll(FORM)].map(drafterOf).filter(Boolean);

/** Whether `other` is an earlier state of `draft`, with no words that `draft` lacks. */
function covers(draft, other) {
  const has = (part, [name, value]) => draft.now[part].some((own) => own[0] === name && own[1].includes(value.trim()));
  const isCovered = ([part, pairs]) => part in draft.now && pairs.every((pair) => has(part, pair));
  return other.key === draft.key && Object.entries(other.now).every(isCovered);
}

/** One open form, and the stored draft that it shows, if any. */
class Drafter {
  draft = null;
  takenUp = null;
  sources = {};

  constructor(form) {
    this.form = form;
    this.name = form.dataset.draft;
    this.along = [...form.querySelectorAll("[data-kept-along]")].map(({ name }) => name);
    // Or the browser's own memory of the fields would bring back what was posted.
    form.setAttribute("autocomplete", "off");
    emit(form, "draft:opening", { sources: this.sources });
    this.ownSources = Object.keys(this.sources);
    this.originals = read(form);
    for (const draft of draftsOf(this.name)) {
      if (!draft.was) upgrade(draft, form, this.originals);
      // It went through, although the answer was lost.
      else if (!this.changedBy(draft).length && !("refused" in form.dataset)) drop(draft);
    }
    // On the form itself, whose sheet may have been closed by the time that the answer comes.
    form.addEventListener("move:made", ({ detail }) => this.finish(detail.live));
  }

  touched(parts) {
    return differing(parts, this.originals).filter((part) => !this.along.includes(part));
  }

  changedBy(draft) {
    return this.touched({ ...this.originals, ...draft.now });
  }

  /** The parts of a draft that someone has changed since. Filling them in would overwrite that. */
  clashes(draft) {
    return this.changedBy(draft).filter((part) => !draft.was[part] || !isSame(draft.was[part], this.originals[part]));
  }

  /** The stored drafts that would change the form. */
  stored() {
    return draftsOf(this.name).filter((draft) => draft.was && this.changedBy(draft).length);
  }

  /** Shows this tab's own draft, or else the newest. */
  open() {
    const ready = this.stored().filter((draft) => !draft.cancelled && !this.clashes(draft).length);
    const draft = ready.find(({ id }) => id === lastWritten.get(this.name)) ?? ready[0];
    if (draft) this.show(draft, this.originals);
    this.showNotes();
  }

  show(draft, beneath) {
    this.draft = this.takenUp = draft;
    Object.assign(this.sources, draft.sources);
    if (draft.key && !isSpent(draft.key)) this.form.elements.key.value = draft.key;
    fill(this.form, { ...beneath, ...draft.now });
    this.showSaved(true);
    emit(this.form, "draft:shown", { at: draft.at });
  }

  /** Takes up an offered draft. If it would write over the one in the form, they change places. */
  use(draft) {
    const current = read(this.form);
    const isRival = this.touched(current).some((part) => part in draft.now);
    if (this.draft && !isRival) drop(this.draft);
    this.show(draft, isRival ? this.originals : current);
    this.save();
  }

  /** Each state is stored under a new id, so no tab can write over another's. */
  save(marks = {}) {
    const [before, current] = [this.draft, read(this.form)];
    const parts = [...this.touched(current), ...this.along];
    if (parts.length > this.along.length) {
      const [now, was] = [pick(current, parts), pick(this.originals, parts)];
      const { name, sources, form } = this;
      const draft = { id: idFor(name), now, was, key: form.elements.key.value, sources, at: Date.now(), ...marks };
      if (!keep(draft)) return this.showSaved(false);
      lastWritten.set(name, draft.id);
      this.draft = draft;
    } else {
      this.draft = null;
    }
    if (before) drop(before);
    this.showSaved(this.draft);
    if (before && !this.draft) this.showNotes();
  }

  /** The key can have been renewed since the last keystroke. */
  saveKey() {
    if (this.draft) keep((this.draft = { ...this.draft, key: this.form.elements.key.value }));
  }

  letGo() {
    this.draft = this.takenUp = null;
    this.sources = Object.fromEntries(Object.entries(this.sources).filter(([id]) => this.ownSources.includes(id)));
    this.showSaved(false);
  }

  clear() {
    this.letGo();
    renewKey(this.form);
    fill(this.form, { ...this.originals, ...pick(read(this.form), this.along) });
  }

  /** The site has accepted it. Spending the ids tells other tabs, and this one after Back. */
  finish(isStaying) {
    const sent = this.draft;
    const settled = sent ? [this.takenUp, ...this.stored()].filter((one) => one && covers(sent, one)) : [];
    spend(...settled.map(({ id }) => id));
    settled.forEach(drop);
    if (!isStaying) return;
    this.letGo();
    this.showNotes();
  }

  /** Another page may have posted this draft or written on from it. A tab keeps what it typed. */
  catchUp({ wasAway }) {
    const { draft } = this;
    if (!draft || isKept(draft)) return this.showNotes();
    if (!wasAway && !isSpent(draft.id) && draft.id === lastWritten.get(this.name)) return keep(draft);
    this.clear();
    this.open();
  }

  /** Changes each [name, value] pair, both as it was found and as it is now. */
  reword(change) {
    this.originals = mapPairs(this.originals, change);
    fill(this.form, mapPairs(read(this.form), change));
    for (const box of this.form.querySelectorAll("textarea")) {
      [, box.defaultValue] = change([box.name, box.defaultValue]);
    }
    this.takenUp = null;
    this.save();
  }

  showSaved(isSaved) {
    const label = this.form.querySelector("[data-saved]");
    if (label) label.textContent = isSaved ? "saved" : "";
  }

  /** Notes that still hold are left alone, since one may have the focus. */
  showNotes() {
    const { form, draft } = this;
    const others = this.stored().filter((other) => !draft || !(other.id === draft.id || covers(draft, other)));
    const notes = others.map((other) => this.offer(other));
    if (draft && this.takenUp) {
      const discard = () => (drop(this.draft), this.clear());
      notes.unshift(draftNote("This is the draft that you left here.", "", { "Discard it": this.choice(discard) }));
    }
    const shown = JSON.stringify([others.map(({ id }) => id), notes.map((note) => note.textContent)]);
    if (shown === this.shownNotes) return;
    this.shownNotes = shown;
    form.querySelectorAll(".restored").forEach((note) => note.remove());
    form.prepend(...notes);
  }

  offer(draft) {
    const clashes = this.clashes(draft);
    let sentence = draft.cancelled ? "You cancelled this draft." : "You have another draft of this.";
    if (clashes.length) sentence = changedSince(this.form, clashes);
    return draftNote(sentence, quote(this.form, draft), {
      "Use my draft": this.choice(() => this.use(draft)),
      "Discard it": this.choice(() => drop(draft)),
    });
  }

  /** A note's button goes with its note, and hands the focus to the text. */
  choice(choose) {
    return () => {
      choose();
      this.showNotes();
      this.form.querySelector("textarea").focus();
    };
  }
}

forEvery(FORM, (form) => {
  if (drafters.has(form)) return;
  drafters.set(form, new Drafter(form));
  if (!("refused" in form.dataset)) drafterOf(form).open();
});

on("input", FORM, (form) => drafterOf(form)?.save());
on("htmx:beforeSend", FORM, (form) => drafterOf(form)?.saveKey());
// After Cancel the form opens as the site has it. The words are still offered, in case it was a slip.
on("click", `${FORM} [data-closes-sheet]`, (link) => drafterOf(link.closest("form")).save({ cancelled: true }));

addEventListener("storage", () => openDrafters().forEach((one) => one.catchUp({ wasAway: false })));
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) openDrafters().forEach((one) => one.catchUp({ wasAway: true }));
});

// Networks on notes and DNA, against PyTorch's, Captum's and tangermeme's stored answers.

import { gzipSync } from "node:zlib";
import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { fixture, gap, npy } from "../cases.js";

const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const own = (path) => ({ name: path.split("/")[1], bytes: fixture(`networks/${path}`) });
const json = (path) => JSON.parse(fixture(`networks/${path}`));
const margins = (model, files, options) => model.predict(model.readRecords(files, options), { scale: "margin" }).values;
const messages = (cases) => cases.findings.map(({ message }) => message).join(" ");
const withInput = (card, input) => ({ ...card, input: { ...card.input, ...input } });
const largest = (values, count) =>
  [...values.keys()].sort((a, b) => Math.abs(values[b]) - Math.abs(values[a])).slice(0, count);

describe("a note", async () => {
  const expected = json("text/expected.json");
  const card = json("text/notes.card.json");
  const onnx = fixture("networks/text/notes.onnx");
  const model = await loadModel(onnx, { card, vocabulary: [own("text/tokenizer.json")] });
  const source = String(own("text/note.txt").bytes);
  const note = model.readRecords([own("text/note.txt")]);

  test("has PyTorch's margin, however it was saved", () => {
    const quoted = `"${source.trim()}"`;
    for (const saved of [
      file("note.txt", source),
      file("", source),
      file("note.txt", `\ufeff${source.replaceAll("\n", "\r\n")}`),
      file("note.txt", Buffer.from(`\ufeff${source}`, "utf16le")),
      file("notes.csv", `text\n${quoted}\n`),
      file("notes.csv", `Ward 3\n\nid;summary;age\n7;${quoted};61\n`),
    ]) {
      expect(gap(margins(model, [saved]), [expected.margin])).toBeLessThan(1e-5);
    }
  });

  test.each(["Smith, John", "SMITH,JOHN", "Note, cardiology"])("that starts with %s is no table", (first) => {
    const text = `${first}\nThe wound is clean today, and septicaemia was seen`;
    for (const name of ["note.txt", ""]) {
      expect(model.run("caseText", model.readRecords([file(name, text)]))[0].text).toBe(text);
    }
  });

  test("each of a table's notes has its own length", () => {
    expect(gap(margins(model, [own("text/notes.csv")]), expected.cohort)).toBeLessThan(1e-5);
  });

  test("vocab.txt needs the card to say whether it is cased", async () => {
    const load = (text) => loadModel(onnx, { card: withInput(card, { text }), vocabulary: [own("text/vocab.txt")] });
    const unsaid = await load({ tokeniser: "wordPiece" });
    expect(() => margins(unsaid, [own("text/note.txt")])).toThrow(/input\.text\.lower/);
    const said = await load({ tokeniser: "wordPiece", lower: true });
    expect(gap(margins(said, [own("text/note.txt")]), [expected.margin])).toBeLessThan(1e-5);
  });

  test("a tokeniser that is another kind, or that contradicts the card, is refused", async () => {
    const bpe = file("tokenizer.json", JSON.stringify({ added_tokens: [], model: { type: "BPE", merges: [] } }));
    await expect(loadModel(onnx, { card, vocabulary: [bpe] })).rejects.toThrow(/BPE/);
    const cased = withInput(card, { text: { lower: false } });
    const vocabulary = [own("text/tokenizer.json")];
    await expect(loadModel(onnx, { card: cased, vocabulary })).rejects.toThrow(/input\.text\.lower/);
  });

  test("its words have Captum's values, which find the cause and not the decoy", () => {
    const [{ words }] = model.run("shadedText", note);
    expect(words.map(({ word }) => word)).toEqual(expected.words.map(([word]) => word));
    expect(words.every(({ word, start }) => source.startsWith(word, start))).toBe(true);
    const values = words.map(({ margin }) => margin);
    const wanted = expected.words.map(([, value]) => value);
    expect(gap(values, wanted)).toBeLessThan(1e-3);
    const of = (word) => words.find((other) => other.word === word).margin;
    expect(words[largest(values, 1)[0]].word).toBe("Septicaemia");
    expect(Math.abs(of("fracture"))).toBeLessThan(0.05 * of("Septicaemia"));
    expect(words.filter(({ isUnknown }) => isUnknown).map(({ word }) => word)).toEqual(["are"]);
  });

  test("its bars and its shading have one row of workings", () => {
    const rows = (method) => model.show(method, note)[0].workings.table.rows.map((row) => row.slice(1));
    expect(rows("shadedText")).toEqual(rows("itemReasons"));
  });

  test("LIME on its words finds the cause and not the decoy", () => {
    const [{ names, weights }] = model.run("itemLime", note);
    const of = (word) => weights[names.findIndex((name) => name.includes(word))];
    expect(names[largest(weights, 1)[0]]).toContain("Septicaemia");
    expect(Math.abs(of("fracture"))).toBeLessThan(0.05 * of("Septicaemia"));
  });

  test("what is cut off is told, and shown as unread", () => {
    const long = model.readRecords([file("long.txt", expected.long.text)]);
    expect(gap(model.predict(long, { scale: "margin" }).values, [expected.long.margin])).toBeLessThan(1e-5);
    expect(messages(long)).toContain("did not read the last 9 words");
    const { runs } = model.show("shadedText", long)[0].blocks.find(({ kind }) => kind === "passage").body;
    expect(runs.map(({ text }) => text).join("")).toBe(expected.long.text);
    expect(runs.at(-1)).toMatchObject({ look: "unread", text: " The wound is clean. Septicaemia was seen." });
  });

  test("markup in it stays text in a report", () => {
    const marked = model.readRecords([file("a.txt", `${source} <b>`)]);
    const [{ html }] = model.report("patient", marked, { audience: "record", html: true });
    expect(html).toContain("Septicaemia");
    expect(html).not.toContain("<b>");
  });

  test("what is no note is refused or withheld by name", () => {
    expect(() => model.readRecords([file("a.txt", "%PDF-1.7 the wound")])).toThrow(/PDF/);
    expect(() => model.readRecords([file("a.txt", "<div>the wound</div>")])).toThrow(/HTML/);
    expect(messages(model.readRecords([file("a.txt", "wound ".repeat(2e5))]))).toContain("Open one note");
    expect(() => model.readRecords([file("a.json", '["the wound", "the patient"]')])).toThrow(/JSON/);
    expect(model.readRecords([file("a.txt", '{Ward} the "wound": the patient was seen')]).length).toBe(1);
    expect(() => model.readRecords([file("a.csv", "id,text\n1,the wound, clean\n")])).toThrow(/Row 1/);
    expect(messages(model.readRecords([file("a.txt", "Herida limpia sin fiebre")]))).toContain("another language");
  });

  test("a cell that marks a missing note is not scored", () => {
    const cases = model.readRecords([file("a.csv", "id,text\n1,the wound is clean\n2,.\n3,NA\n")]);
    expect(cases.soundRows).toEqual([0]);
    expect(cases.findings.filter(({ message }) => message.includes("no words")).length).toBe(2);
  });

  test("it is asked which of two columns is the model's", () => {
    const table = [file("a.csv", `history,plan\n"${source.trim()}",the wound is clean today\n`)];
    expect(model.readRecords(table).questions.map(({ id }) => id)).toEqual(["column"]);
    expect(gap(margins(model, table, { answers: { column: "history" } }), [expected.margin])).toBeLessThan(1e-5);
  });

  test("a DocumentReference is read unless it was withdrawn", () => {
    const attachment = { contentType: "text/plain; charset=utf-8", data: Buffer.from(source).toString("base64") };
    const bundle = (status) => {
      const resource = { resourceType: "DocumentReference", status, content: [{ attachment }] };
      return [file("a.json", JSON.stringify({ resourceType: "Bundle", entry: [{ resource }] }))];
    };
    expect(gap(margins(model, bundle("current")), [expected.margin])).toBeLessThan(1e-5);
    expect(messages(model.readRecords(bundle("entered-in-error")))).toContain("entered-in-error");
  });
});

describe("DNA", async () => {
  const expected = json("dna/expected.json");
  const card = json("dna/motif.card.json");
  const load = (name, dna) =>
    loadModel(fixture(`networks/dna/${name}.onnx`), { card: withInput(card, dna && { dna }) });
  const model = await load("motif");
  const fasta = [own("dna/promoter.fasta")];
  const promoter = model.readRecords(fasta);
  const motif = [...Array(6).keys()].map((offset) => expected.sequence.indexOf("TATAAA") + offset);

  test("has PyTorch's margin in either layout, and as k-mers", async () => {
    const last = await load("motif-last", { encoding: "oneHot", alphabet: "ATCG" });
    const kmers = await load("kmers", { encoding: "indices", alphabet: "ACGT", k: 3, stride: 1, firstIndex: 1 });
    const found = [model, last, kmers].map((one) => margins(one, fasta)[0]);
    expect(gap(found, [expected.margin, expected.margin, expected.kmers])).toBeLessThan(1e-5);
  });

  test("may be RNA, have an N, or be a table's column", () => {
    const text = `>a\n${expected.sequence.replaceAll("T", "u")}\n>b\n${expected.ambiguous.sequence}\n`;
    expect(gap(margins(model, [file("a.fa", text)]), [expected.margin, expected.ambiguous.margin])).toBeLessThan(1e-5);
    expect(messages(model.readRecords([file("a.fa", text)]))).toContain("ambiguous code: 1 of 48");
    expect(gap(margins(model, [own("dna/promoters.csv")]), expected.cohort)).toBeLessThan(1e-5);
  });

  test("may be gzipped", () => {
    expect(gap(margins(model, [file("a.fa.gz", gzipSync(fasta[0].bytes))]), [expected.margin])).toBeLessThan(1e-5);
  });

  test("another length is withheld while the card does not say what to do", () => {
    expect(messages(model.readRecords([file("a.txt", `${expected.sequence}A`)]))).toContain("input.truncation");
    expect(messages(model.readRecords([file("a.txt", "ACGT")]))).toContain("input.padding");
  });

  test("the logo is Captum's against tangermeme's shuffles, within their noise, and spells the motif", () => {
    const [{ margins: found }] = model.run("logo", promoter);
    const { mean, deviation } = expected.againstShuffles;
    const error = Math.hypot(...deviation) * Math.sqrt(1 / 20 + 1 / 400);
    expect(Math.hypot(...mean.map((value, base) => found[base] - value))).toBeLessThan(3 * error);
    expect(largest(found, 6).sort()).toEqual(motif);
    const decoy = found.slice(6, 12).reduce((sum, value) => sum + Math.abs(value), 0);
    expect(decoy).toBeLessThan(0.05 * motif.reduce((sum, base) => sum + found[base], 0));
  });

  test("prepared bases are grouped by position, whichever axis they are on", async () => {
    const bare = await loadModel(fixture("networks/dna/motif.onnx"), {
      card: { format: 1, input: { kind: "sequence" } },
    });
    const values = [..."ACGT"].flatMap((base) => [...expected.sequence].map((own) => Number(own === base)));
    const cases = bare.readRecords(npy(values, [1, 4, expected.sequence.length]));
    const [{ shares }] = bare.run("logo", cases);
    for (const { key, share } of bare.run("itemReasons", cases)[0].reasons) {
      const [from, to] = key.split("-").map(Number);
      expect(share).toBeCloseTo(
        shares.slice(from - 1, to).reduce((sum, own) => sum + own),
        9,
      );
    }
  });

  test("the reasons' sentence and table say where the bases are", () => {
    const [sentence, chart] = model.show("itemReasons", promoter)[0].blocks.map((own) => JSON.stringify(own));
    for (const said of [sentence, chart]) expect(said).toMatch(/[ACGT]+ \(positions 2\d to \d\d\)/);
  });

  test("substitutions are tangermeme's", () => {
    const risks = expected.substituted.map((row) => row.map((margin) => 1 / (1 + Math.exp(-margin))));
    expect(gap(model.run("substitution", promoter)[0].predictions.flat(), risks.flat())).toBeLessThan(1e-5);
    const [part] = model.run("substitution", promoter, { from: 24, to: 26 });
    expect(gap(part.predictions.flat(), risks.slice(23, 26).flat())).toBeLessThan(1e-5);
    expect(() => model.run("substitution", promoter, { from: 49 })).toThrow(/1 to 48/);
  });
});

// Reads a RISC-V program for signs of the devices and services that it uses.
import type { Assembly } from "../backend.ts";
import type { MemoryLayout } from "../mars/memory-map.ts";
import { Survey } from "../mars/survey.ts";
import { offsetOf } from "./cpu/operation.ts";
import { allowsCompressed, type Platform } from "./dialects.ts";
import { fetchInstruction } from "./isa/fetch.ts";
import { readField } from "./isa/fields.ts";
import { Register } from "./isa/registers.ts";

export function surveyOf(assembly: Assembly, { dialect }: Platform, layout: MemoryLayout): Survey {
  const survey = new Survey(layout);
  const labelled = new Set(assembly.labels.map((label) => assembly.symbols[label]));
  const serviceRegister = dialect === "venus" ? Register.a0 : Register.a7;
  survey.readSegments(assembly, (bytes, start) => {
    const peek = (at: number): number => (at < bytes.byteLength ? bytes.getUint8(at) : 0);
    for (let at = 0; at < bytes.byteLength; ) {
      // A jump may bring any service number here.
      if (labelled.has(start + at)) survey.assign(serviceRegister, undefined);
      const { size, word, form } = fetchInstruction(peek, at, allowsCompressed(dialect));
      at += size;
      if (!form) continue;
      survey.waits ||= form.flow === "branch" || form.name === "uret" || form.name === "wfi";
      if (form.name === "ecall") survey.services.add(survey.constantIn(serviceRegister));
      const base = survey.constantIn(readField("rs1", word));
      const sum = base === undefined ? undefined : base + offsetOf(form, word);
      const accesses = form.category === "load" || form.category === "store";
      const value = form.name === "lui" ? word & ~0xfff : form.name === "addi" ? sum : undefined;
      if (accesses) survey.mention(sum);
      survey.namesTerminal ||= value !== undefined && survey.isTerminal(value);
      if (form.fields.includes("rd")) survey.assign(readField("rd", word), value);
    }
  });
  return survey;
}

/** The ecalls of RARS 1.6: MARS's services, some under other numbers. */
import { parseSingle } from "../../mars/java/parse.ts";
import { reading, storeLine } from "../../mars/services/console.ts";
import { messageDialog, numberDialog } from "../../mars/services/dialogs.ts";
import { MARS_SERVICES } from "../../mars/services/dispatch.ts";
import { answer } from "../../mars/services/files.ts";
import type { Services } from "../../mars/services/service.ts";

const FA1 = 11;
/** A program sees only its own folder, and a path that it builds on this leads there. */
const WORKING_FOLDER = Uint8Array.of(".".charCodeAt(0), 0);

const { 13: open, 14: read, 15: write, 16: close, 17: exit, ...SAME_AS_MARS } = MARS_SERVICES;

export const RARS_SERVICES: Services = {
  ...SAME_AS_MARS,
  8: {
    ...reading("read string", 2, () => {}),
    // The end of input counts as an empty line.
    run: (guest, buffer, size) => storeLine(guest, guest.console.readLine() ?? "", buffer, size),
  },
  17: {
    name: "working folder",
    args: 2,
    run: (guest, buffer, size) =>
      size < WORKING_FOLDER.length ? guest.setResult(-1) : guest.write(buffer, WORKING_FOLDER),
  },
  52: numberDialog("float", parseSingle, (guest, value) => guest.core.setSingle(0, value)),
  57: close,
  60: messageDialog("float message", 1, (guest, message) => message + guest.floatText("float", FA1)),
  62: {
    name: "seek",
    args: 3,
    run: (guest, descriptor, offset, from) =>
      answer(guest, `seek in descriptor ${descriptor}`, guest.files.seek(descriptor, offset, from)),
  },
  63: read,
  64: write,
  93: exit,
  1024: open,
};

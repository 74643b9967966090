import { describeContract } from "../testing/contract.ts";
import { boot } from "./testing/run.ts";

const POLLING = `
:loop   ADD X, 1
        SET A, [0x9000+I]
        IFN A, 0
          JSR echo
        SET [0x8100], X
        SET PC, loop
:echo   SET [0x9000+I], 0
        ADD I, 1
        AND I, 15
        BOR A, 0xe1c0
        SET [0x8000+I], A
        SET [0x8280], X
        SET PC, POP`;

const INTERRUPT_DRIVEN = `
        IAS handler
        SET B, 1
        HWI 2
        SET A, 2
        HWI 2
        SET A, 3
        SET B, 2
        HWI 1
:loop   ADD X, 1
        IFE X, 5000
          SUB PC, 1
        IFC X, 63
          INT 3
        SET PC, loop
:handler
        IFN A, 2
          SET PC, tick
        SET A, 1
        HWI 1
        BOR C, 0xe180
        STI [0x8000+I], C
        RFI 0
:tick   MUL Y, 31
        ADD Y, X
        SET [0x8100], Y
        RFI 0`;

describeContract("DCPU-16 1.1", { create: () => boot(POLLING, { version: "1.1" }), keys: ["a", "left", "Z"], runs: 4 });
describeContract("DCPU-16 1.7", { create: () => boot(INTERRUPT_DRIVEN), keys: ["a", "enter", "Z"], runs: 4 });

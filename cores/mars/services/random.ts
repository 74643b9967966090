import { Register } from "../../mips/isa/registers.ts";
import { Exception } from "../cpu/exception.ts";
import { JavaRandom } from "../java/random.ts";
import { FLOAT_RESULT } from "./console.ts";
import type { Services } from "./service.ts";

export const RANDOM_SERVICES: Services = {
  40: {
    name: "set seed",
    args: 2,
    run({ randoms }, stream, seed) {
      randoms.get(stream).state = JavaRandom.seeded(seed).state;
    },
  },
  41: {
    name: "random integer",
    args: 1,
    run({ randoms, registers }, stream) {
      registers[Register.a0] = randoms.get(stream).nextInt();
    },
  },
  42: {
    name: "random integer below",
    args: 2,
    run({ randoms, registers }, stream, bound) {
      const hint = "`$a1` is the bound: the result is from 0 up to one less, and comes back in `$a0`";
      if (bound <= 0) throw new Exception("syscall", `syscall 42 needs a positive bound, not ${bound}`, hint);
      registers[Register.a0] = randoms.get(stream).nextBelow(bound);
    },
  },
  43: {
    name: "random float",
    args: 1,
    run: ({ randoms, core }, stream) => core.setSingle(FLOAT_RESULT, randoms.get(stream).nextFloat()),
  },
  44: {
    name: "random double",
    args: 1,
    run: ({ randoms, core }, stream) => core.setDouble(FLOAT_RESULT, randoms.get(stream).nextDouble()),
  },
};

import { Exception } from "../cpu/exception.ts";
import { JavaRandom } from "../java/random.ts";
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
    run: (guest, stream) => guest.setArgument(0, guest.randoms.get(stream).nextInt()),
  },
  42: {
    name: "random integer below",
    args: 2,
    run(guest, stream, bound) {
      if (bound <= 0) {
        const hint = `${guest.argumentName(1)} is the bound: the result is from 0 up to one less, and comes back in ${guest.argumentName(0)}`;
        throw new Exception("syscall", `${guest.callName} needs a positive bound, not ${bound}`, hint);
      }
      guest.setArgument(0, guest.randoms.get(stream).nextBelow(bound));
    },
  },
  43: {
    name: "random float",
    args: 1,
    run: (guest, stream) => guest.setSingle(guest.randoms.get(stream).nextFloat()),
  },
  44: {
    name: "random double",
    args: 1,
    run: (guest, stream) => guest.setDouble(guest.randoms.get(stream).nextDouble()),
  },
};

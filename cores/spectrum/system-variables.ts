/** Addresses of BASIC's variables, under the names that the Spectrum's manual gives them. */
export const SYSTEM = {
  /** A 128K program's copy of what it wrote to port 0x7FFD, which cannot be read. */
  BANKM: 0x5b5c,
  LAST_K: 0x5c08,
  CHARS: 0x5c36,
  /** Where IY points while BASIC runs. */
  ERR_NR: 0x5c3a,
  FLAGS: 0x5c3b,
  BORDCR: 0x5c48,
  VARS: 0x5c4b,
  PROG: 0x5c53,
  NXTLIN: 0x5c55,
  E_LINE: 0x5c59,
  WORKSP: 0x5c61,
  STKBOT: 0x5c63,
  STKEND: 0x5c65,
  ATTR_P: 0x5c8d,
  ATTR_T: 0x5c8f,
} as const;

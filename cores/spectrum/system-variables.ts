/** Addresses of BASIC's variables, under the names that the Spectrum's manual gives them. */
export const SYSTEM = {
  LAST_K: 0x5c08,
  CHARS: 0x5c36,
  /** Where IY points while BASIC runs. */
  ERR_NR: 0x5c3a,
  FLAGS: 0x5c3b,
  BORDCR: 0x5c48,
  ATTR_P: 0x5c8d,
  ATTR_T: 0x5c8f,
} as const;

import { type Layout, partsOf } from "./claim.ts";

/** Students who are in no group have no number. */
const NAME = /^(?<student>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.+)?)?$/s;

export const moodle: Layout = () => (listed) => {
  const fields = NAME.exec(listed.name)?.groups;
  return fields && [{ student: fields.student, id: fields.id, parts: partsOf(listed, fields.file) }];
};

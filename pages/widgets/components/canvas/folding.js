// A folded sub-agent is one box that stands for its `members`.

// The priority of its members' marks, of which it shows one.
const WEIGHTIEST_FIRST = ["stopped", "active", "problem", "caution", "advised", "visited"];

function standIn(scene, id) {
  return scene.boxes.find((box) => box.members?.includes(id))?.id ?? id;
}

function membersOf(picture, ids) {
  return ids.flatMap((id) => picture.boxes.get(id)?.members ?? [id]);
}

function markOf(box, marks) {
  if (!box.members) return marks.get(box.id);
  const weight = (mark) => WEIGHTIEST_FIRST.indexOf(mark.look);
  // Of those that were visited, the one with the latest step.
  const inside = box.members.flatMap((id) => marks.get(id) ?? []);
  return inside.sort((one, other) => weight(one) - weight(other) || other.badge - one.badge)[0];
}

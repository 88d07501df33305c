// llvmpipe gives all the loops of an invocation 65,535 trips between them, and then silently ends each after one trip.

layout(std430, binding = 0) writeonly buffer LoopGuard { uint loops_were_cut; };

uniform int u_two;  // Unknown to the compiler, so that the loop stays a loop.

// Call this last. If any loop was cut short, the renderer refuses the frame.
void guard_loops() {
  int trips = 0;
  do ++trips;
  while (trips < u_two);
  if (trips != u_two) loops_were_cut = 1u;
}

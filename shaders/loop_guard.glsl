// llvmpipe gives all the loops of an invocation 65,535 trips between them, and then silently ends each after one trip.

layout(std430, binding = 0) writeonly buffer LoopGuard { uint loops_were_cut; };

uniform int u_guard_trips;  // Unknown to the compiler, so that the loop stays a loop, and more than it peels off.

// Call this last. If any loop was cut short, the renderer refuses the frame.
void guard_loops() {
  int trips = 0;
  do ++trips;
  while (trips < u_guard_trips);
  if (trips != u_guard_trips) loops_were_cut = 1u;
}

// Reduces or scans each line, under either policy and in one pass or two.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file along{"along.hpp", __LINE__, R"CL(
kernel KERNEL_ATTRIBUTES
void along(global ulong* board_words, uint epoch, plan_t given ENV_PARAMETERS) {
  RUN_ONCE
  const env_t state = ENV_VALUES, *env = &state;
  const board_t board = {board_words, epoch};
  const plan_t* plan = &given;
  local room_t room;

  uint turn = next_turn(board, &room.exchange, plan, true);
  while (turn < plan->turns) {
    const uint first = turn * plan->turn_jobs;
    const uint end = GROUPS_START_IN_ORDER ? first + 1 : min(first + plan->turn_jobs, plan->jobs);
    for (uint job = first; job < end; ++job) do_job(env, board, plan, &room, job_of(plan, job));
    turn = next_turn(board, &room.exchange, plan, false);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels

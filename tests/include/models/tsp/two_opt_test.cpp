#include <gtest/gtest.h>

#include <vector>

#include "foata/models/tsp/tour_search.hpp"

namespace foata::tsp {
namespace {

// Its list starts with so many dead entries.
std::vector<uint32_t> searched_tour(const Metric& metric, uint64_t sample, uint32_t listed) {
  const Task<TourSearch> task{metric};
  std::vector<uint32_t> tour(metric.n);
  std::vector<uint32_t> workspace(task.workspace_words());
  const Context<Solo> context{
      .stream = stream_of(1, sample), .object = tour.data(), .workspace = workspace.data()};
  Task<TourSearch>::State<Solo> state;
  state.own.two_opt.listed = listed;
  task.advance(context, state, 0, task.steps());
  task.finish(context, state);
  return tour;
}

TEST(TwoOpt, MakesTheSameMovesWhenItsListIsFull) {
  const Metric metric{70, Metric::Origin::random_weights};
  const uint32_t room = Reconnections<Solo>::kRoomPerCity * metric.pitch();
  for (uint32_t sample = 0; sample < 20; ++sample)
    ASSERT_EQ(searched_tour(metric, sample, room - sample), searched_tour(metric, sample, 0));
}

}  // namespace
}  // namespace foata::tsp

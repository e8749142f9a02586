#include "host/crew/link.hpp"

#include <algorithm>

#include "host/driver/control.hpp"

namespace foata {
namespace {

constexpr std::string_view kHeartbeat = ".";
constexpr std::string_view kFarewell = "!";
constexpr double kShortestSleep = 100e-6;
constexpr double kLongestSleep = 0.01;

}  // namespace

Link::Link(Transport& transport, std::uint32_t patience, Events events)
    : transport_(transport), patience_(patience), events_(std::move(events)) {
  const Transport::Place place = transport.place();
  for (std::uint32_t rank = 0; rank < place.ranks; ++rank) {
    if ((rank == 0) == (place.rank == 0)) continue;
    peers_.push_back(rank);
    silent_beats_[rank] = 0;
  }
  thread_ = std::thread(&Link::carry, this);
}

std::optional<std::uint32_t> Link::close() {
  if (thread_.joinable()) {
    send({0, std::string(kFarewell)});
    thread_.join();
  }
  return lost_;
}

void Link::carry() {
  Stopwatch since_beat;
  double sleep = kShortestSleep;
  for (bool is_busy = false; !lost_ && (!has_taken_leave_ || !silent_beats_.empty() || is_busy);) {
    std::optional<Message> outgoing = outbox_.take(sleep);
    const bool is_lively = take_in() || outgoing;
    for (; outgoing; outgoing = outbox_.take(0)) pass_on(std::move(*outgoing));
    is_busy = transport_.is_busy();
    sleep = is_lively || is_busy ? kShortestSleep : std::min(2 * sleep, kLongestSleep);
    if (since_beat.seconds() < 1) continue;
    since_beat = {};
    beat();
  }
  if (lost_) events_.on_loss(*lost_);
}

void Link::pass_on(Message message) {
  if (message.bytes != kFarewell) return transport_.send(std::move(message));
  for (const std::uint32_t rank : peers_) transport_.send({rank, message.bytes});
  has_taken_leave_ = true;
}

bool Link::take_in() {
  bool has_news = false;
  while (std::optional<Message> message = transport_.receive()) {
    silent_beats_[message->rank] = 0;
    if (message->bytes == kHeartbeat) continue;
    has_news = true;
    if (message->bytes == kFarewell) {
      silent_beats_.erase(message->rank);
      events_.on_farewell();
    } else {
      events_.on_message(std::move(*message));
    }
  }
  return has_news;
}

// Silence is counted in beats and not by the clock, so a job that was suspended loses no rank.
void Link::beat() {
  for (const std::uint32_t rank : peers_) {
    if (!has_taken_leave_) transport_.send({rank, std::string(kHeartbeat)});
  }
  for (auto& [rank, beats] : silent_beats_) {
    if (++beats > patience_ && !lost_) lost_ = rank;
  }
}

}  // namespace foata

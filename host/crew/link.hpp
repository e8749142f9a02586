// A thread that carries messages between rank 0 and the others, and notices when one falls silent.
//
// It sleeps between looks, since a waiting MPI call would spin on a core that is needed for
// samples.
#pragma once

#include <functional>
#include <map>
#include <thread>
#include <vector>

#include "host/crew/mailbox.hpp"
#include "host/crew/transport.hpp"

namespace foata {

class Link {
 public:
  // All are called on the link's thread, and must not throw.
  struct Events {
    std::function<void(Message)> on_message;
    std::function<void()> on_farewell;
    std::function<void(std::uint32_t rank)> on_loss;  // the link's last act
  };

  // A rank is lost after `patience` seconds without a sign of life.
  Link(Transport& transport, std::uint32_t patience, Events events);
  ~Link() { close(); }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  // Its bytes must be more than one. Any thread may send.
  void send(Message message) { outbox_.post(std::move(message)); }
  // Takes leave, and waits until the other side has. Returns the rank that was lost instead, if
  // any.
  std::optional<std::uint32_t> close();

 private:
  void carry();
  void pass_on(Message message);
  bool take_in();
  void beat();

  Transport& transport_;
  std::uint32_t patience_;
  Events events_;
  std::vector<std::uint32_t> peers_;
  std::map<std::uint32_t, std::uint32_t> silent_beats_;  // of those that have not taken leave
  bool has_taken_leave_ = false;
  std::optional<std::uint32_t> lost_;
  Mailbox<Message> outbox_;
  std::thread thread_;
};

}  // namespace foata

// A cluster whose ranks are threads of this process.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/runs/cluster.hpp"

namespace overfit::test {

class ThreadRanks {
 public:
  ThreadRanks(std::size_t ranks, const runs::Cluster::Help& help) : boxes_(ranks) {
    for (std::size_t rank = 1; rank < ranks; ++rank) {
      helpers_.emplace_back([help, cluster = join(rank), stop = stop_.get_token()] {
        cluster->serve({.stop = stop, .cluster = cluster}, help);
      });
    }
  }
  ThreadRanks(const ThreadRanks&) = delete;
  ThreadRanks& operator=(const ThreadRanks&) = delete;
  ~ThreadRanks() {
    leader_->dismiss();
    for (std::thread& helper : helpers_) helper.join();
  }

  [[nodiscard]] const std::shared_ptr<runs::Cluster>& leader() const { return leader_; }

  /// As a signal that does not reach the leader.
  void stop_helpers() { stop_.request_stop(); }

 private:
  struct Box {
    std::mutex mutex;
    std::condition_variable filled;
    std::deque<runs::Message> messages;
  };

  class BoxTransport final : public runs::Transport {
   public:
    BoxTransport(std::vector<Box>& boxes, std::size_t rank) : boxes_(boxes), rank_(rank) {}

    [[nodiscard]] std::size_t rank() const override { return rank_; }
    [[nodiscard]] std::size_t ranks() const override { return boxes_.size(); }
    [[nodiscard]] long cores() const override { return 2; }

    void send(std::size_t to, std::string bytes) override {
      const std::lock_guard lock(boxes_[to].mutex);
      boxes_[to].messages.push_back({rank_, std::move(bytes)});
      boxes_[to].filled.notify_one();
    }

    std::optional<runs::Message> receive(std::chrono::milliseconds patience) override {
      Box& box = boxes_[rank_];
      std::unique_lock lock(box.mutex);
      if (!box.filled.wait_for(lock, patience, [&] { return !box.messages.empty(); })) return {};
      runs::Message message = std::move(box.messages.front());
      box.messages.pop_front();
      return message;
    }

   private:
    std::vector<Box>& boxes_;
    std::size_t rank_;
  };

  std::shared_ptr<runs::Cluster> join(std::size_t rank) {
    return std::make_shared<runs::Cluster>(std::make_unique<BoxTransport>(boxes_, rank));
  }

  std::vector<Box> boxes_;
  StopSource stop_;
  std::shared_ptr<runs::Cluster> leader_ = join(0);
  std::vector<std::thread> helpers_;
};

}  // namespace overfit::test

#pragma once

#include <lissom/tween/pool.hpp>

namespace lissom {

/// `co_await Ended{pool, id}` resumes when the tween ends: with true if it finished, and with false if it was
/// cancelled, as it is when the pool dies. A stale handle gives false at once, unless it finished in the last update.
///
/// It works in a coroutine of any type, beside callbacks and other waiters. The coroutine may be destroyed as it waits.
class [[nodiscard]] Ended final : detail::Watcher {
public:
  Ended(TweenPool& pool, TweenId id) : pool_(pool), id_(id) {}

  [[nodiscard]] bool await_ready() const { return !id_; }

  /// A template, so that a program without coroutines need not include their header.
  template <class Handle> bool await_suspend(Handle coroutine) {
    coroutine_ = coroutine.address();
    resume_ = [](void* address) { Handle::from_address(address).resume(); };
    if (pool_.watch(id_, *this)) return true;
    for (const TweenId id : pool_.finished()) has_finished_ = has_finished_ || id == id_;
    return false;
  }

  bool await_resume() const { return has_finished_; } // NOLINT(modernize-use-nodiscard)

private:
  void on_end(bool has_finished) override {
    has_finished_ = has_finished;
    resume_(coroutine_);
  }

  TweenPool& pool_;
  TweenId id_;
  void* coroutine_ = nullptr;
  void (*resume_)(void* address) = nullptr;
  bool has_finished_ = false;
};

} // namespace lissom

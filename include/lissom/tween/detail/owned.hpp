// The user's objects that a pool or a timeline keeps, in memory from its resource.
#pragma once

#include <lissom/core/config.hpp>

#include <cstdint>
#include <memory_resource>
#include <new>
#include <utility>

namespace lissom::detail {

class Owned {
public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  /// Destroys the object, and gives its memory back.
  virtual void release();

  template <class T, class... Arguments> static T* make(std::pmr::memory_resource* memory, Arguments&&... arguments) {
    T* object = std::pmr::polymorphic_allocator<>(memory).new_object<T>(std::forward<Arguments>(arguments)...);
    object->memory_ = memory;
    object->size_ = sizeof(T);
    object->alignment_ = alignof(T);
    return object;
  }

  Owned* next_released = nullptr; // For an owner that has to put off `release`.

protected:
  virtual ~Owned() = default;

private:
  std::pmr::memory_resource* memory_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t alignment_ = 0;
};

/// Releases an object that nothing has taken by the end of the scope.
struct Releaser {
  Owned* object;

  ~Releaser() {
    if (object != nullptr) object->release();
  }
};

class Callback : public Owned {
public:
  virtual void call() = 0;
};

template <class F> class CallbackOf final : public Callback {
public:
  explicit CallbackOf(F function) : function_(std::move(function)) {}
  void call() override { static_cast<void>(function_()); }

private:
  F function_;
};

template <class F> Callback* make_callback(std::pmr::memory_resource* memory, F&& function) {
  constexpr bool is_callback = std::is_invocable_v<std::decay_t<F>&>;
  static_assert(is_callback, "a callback takes no arguments");
  if constexpr (is_callback) return Owned::make<CallbackOf<std::decay_t<F>>>(memory, std::forward<F>(function));
  return nullptr;
}

/// Something of the user's that waits for a tween or a pool to end. It lies in a list, which it leaves when it dies.
class Watcher {
public:
  Watcher() = default;
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  void join(Watcher*& list);
  void leave();
  /// It has left its list by then.
  virtual void on_end(bool has_finished) = 0;

protected:
  ~Watcher() { leave(); }

private:
  Watcher* next_ = nullptr;
  Watcher** link_ = nullptr; // What points at this one.
};

} // namespace lissom::detail

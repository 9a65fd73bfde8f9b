#include <lissom/core/detail/misuse.hpp>
#include <lissom/tween/detail/any_tween.hpp>

namespace lissom::detail {

void Owned::release() {
  std::pmr::memory_resource* const memory = memory_;
  const std::size_t size = size_;
  const std::size_t alignment = alignment_;
  this->~Owned();
  memory->deallocate(this, size, alignment);
}

void Watcher::join(Watcher*& list) {
  leave();
  next_ = std::exchange(list, this);
  link_ = &list;
  if (next_ != nullptr) next_->link_ = &next_;
}

void Watcher::leave() {
  if (link_ == nullptr) return;
  if (next_ != nullptr) next_->link_ = link_;
  *std::exchange(link_, nullptr) = std::exchange(next_, nullptr);
}

double AnyTween::update(double dt) {
  const double unused = clock.advance(dt);
  show();
  return unused;
}

void AnyTween::seek(double time) {
  clock.seek(time);
  show();
}

void AnyTween::finish() {
  clock.finish();
  show();
}

bool refuse_value_type() { return require(false, "the value's type is not the type of the tween in the pool"); }

} // namespace lissom::detail

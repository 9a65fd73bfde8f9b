#pragma once

namespace lissom::detail {

/// A place in a ring of items, or the ring's head. Moving between rings allocates nothing, and an item can leave its
/// ring while the user's code runs in the middle of a walk.
template <class Item> class Link {
public:
  Link() = default;
  explicit Link(Item* item) : item_(item) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() = default;

  /// Of a head, the first item. Null at the ring's end.
  [[nodiscard]] Item* next() const { return next_->item_; }
  /// Of a head, the last item.
  [[nodiscard]] Item* previous() const { return previous_->item_; }

  void leave() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = next_ = this;
  }

  /// Goes to the ring's end.
  void join(Link& head) {
    leave();
    previous_ = head.previous_;
    next_ = &head;
    previous_->next_ = head.previous_ = this;
  }

  /// Of a head: appends all of another ring.
  void take_all(Link& head) {
    if (head.next_ == &head) return;
    head.next_->previous_ = previous_;
    previous_->next_ = head.next_;
    previous_ = head.previous_;
    previous_->next_ = this;
    head.previous_ = head.next_ = &head;
  }

private:
  Link* previous_ = this;
  Link* next_ = this;
  Item* item_ = nullptr;
};

} // namespace lissom::detail

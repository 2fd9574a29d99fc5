#pragma once

#include "driver.h"

#include "base/random.h"

namespace lathe::test {

/// Clicks, types and drops at random, in the window and in whatever dialog or menu that opens.
class Monkey {
public:
    Monkey(Driver& driver, std::int64_t seed, std::vector<Path> droppable);

    /// Returns when the steps are done and every dialog is closed.
    void play(int steps);
    /// The actions played so far, for the report of a failure.
    const QStringList& actions() const { return m_actions; }

private:
    void step();
    void act(QWidget* scope);
    void use(QWidget* widget);
    void dropFiles();
    QPoint pointIn(const QWidget* widget);

    template <typename List>
    const auto& oneOf(const List& list)
    {
        return list[static_cast<int>(m_random.below(list.size()))];
    }

    Driver& m_driver;
    Random m_random;
    std::vector<Path> m_droppable;
    QStringList m_actions;
    int m_stepsLeft = 0;
    bool m_done = false;
};

} // namespace lathe::test

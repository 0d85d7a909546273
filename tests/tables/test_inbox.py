import threading
import time

from keeper.host.table import Said
from keeper.tables.inbox import Inbox


def test_a_line_that_is_slow_to_decode_is_still_there_for_a_question_that_cannot_wait():
    inbox, begun = Inbox(), threading.Event()

    def slowly():
        begun.set()
        time.sleep(0.2)
        yield Said("yes")

    threading.Thread(target=inbox.put_all, args=[slowly()]).start()
    begun.wait()
    assert inbox.take(0) == Said("yes")

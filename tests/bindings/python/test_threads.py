"""The GIL, and when a codec is closed."""
import gc
import socket
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import normpack
from normpack import Codec, Frame
from support import TOP, compile_library, random_vectors, run_python


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    return compile_library(tmp_path_factory.mktemp("gate") / "gate.so",
                           TOP / "tests/bindings/python/gate.c")


@pytest.fixture
def gate(plugin):
    """A way to open gate.c's codec, and our end of its socket."""
    ours, its = socket.socketpair()
    ours.settimeout(60)
    with ours, its:
        yield lambda: Codec(plugin, socket=its.fileno()), ours


def is_closed(ours):
    gc.collect()
    ours.setblocking(False)
    try:
        return ours.recv(1) == b"c"
    except BlockingIOError:
        return False


@pytest.mark.parametrize("call, if_let_go", [
    (lambda codec: codec.pack([0, 0, 1]), 127),
    (lambda codec: codec.unpack(0)[0], 1),
    (lambda codec: Frame(codec, 7).unpack(0)[0][0], 1)], ids=["pack", "unpack", "frame"])
def test_python_runs_during_a_call_and_cannot_close_its_codec(gate, call, if_let_go):
    open_codec, ours = gate
    with ThreadPoolExecutor() as pool:
        codec = open_codec()
        result = pool.submit(call, codec)
        assert ours.recv(1) == b"w"
        del codec
        assert not is_closed(ours)
        ours.send(b"g")
    assert result.result() == if_let_go
    assert is_closed(ours)


def test_a_frame_keeps_its_codec_open(gate):
    open_codec, ours = gate
    frame = Frame(open_codec(), 7)
    assert not is_closed(ours)
    del frame
    assert is_closed(ours)


def test_threads_share_open_and_drop_codecs():
    shared, normals = Codec("hexband:bits=20"), random_vectors(20_000, 3)
    expected = shared.unpack(shared.pack(normals))

    def agrees(_):
        return np.array_equal(shared.unpack(Codec(shared.spec).pack(normals[::-1]))[::-1], expected)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(agrees, range(64)))


def test_a_destructor_in_a_cycle_gets_an_error_and_not_freed_memory():
    errors = []

    class Writer:
        def __del__(self):
            for call in lambda: self.frame.unpack(0), self.frame.codec.shader:
                try:
                    call()
                except normpack.Error as error:
                    errors.append(str(error))

    writer = Writer()
    writer.frame, writer.cycle = Frame("oct", 7), writer
    del writer
    gc.collect()
    assert len(errors) == 2 and "garbage collector" in errors[0]


def test_exit_while_a_daemon_thread_is_in_a_call(plugin):
    assert run_python(f"""if True:
        import atexit, select, socket, threading
        ours, its = socket.socketpair()
        atexit.register(lambda: print("closed:", bool(select.select([ours], [], [], 0)[0])))
        import normpack
        codec = normpack.Codec(plugin={str(plugin)!r}, socket=its.fileno())
        threading.Thread(target=codec.pack, args=([0, 0, 1],), daemon=True).start()
        ours.recv(1)
    """) == "closed: False\n"

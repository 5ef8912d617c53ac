import queue
import socket
from contextlib import closing

from serial.urlhandler.protocol_socket import Serial

from depthdie.link.ports import Port


def test_a_socket_is_not_read_byte_by_byte(monkeypatch):
    """On Windows, simulated dice are behind sockets."""
    reads, read = [], Serial.read
    monkeypatch.setattr(Serial, "read", lambda *call: reads.append(call) or read(*call))
    sent, received, delivered = b"x" * 999 + b"\n", b"", queue.SimpleQueue()
    with socket.create_server(("127.0.0.1", 0)) as server:
        name = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with closing(Port(name, lambda _, data: delivered.put(data))), server.accept()[0] as die:
            die.sendall(sent)
            while len(received) < len(sent):
                received += delivered.get(timeout=30)
    assert received == sent
    assert len(reads) < 100

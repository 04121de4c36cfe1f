"""Starts an opencode server and prints its answer to each request on stdin, or null for an invalid project.

opencode stops at the first invalid file and takes a second to start, but its server loads each project
on its own, in some 20 ms. This is a program because it must share the server's network namespace.
"""

import fcntl
import http.client
import json
import socket
import struct
import subprocess
import sys


def raise_loopback():
    """In a new network namespace, which has no other interface, loopback starts switched off."""
    set_flags, up = 0x8914, 1
    fcntl.ioctl(socket.socket(), set_flags, struct.pack("16sH22x", b"lo", up))


def get(address, request):
    connection = http.client.HTTPConnection(address, timeout=60)
    connection.request("GET", request)
    response = connection.getresponse()
    answer = json.load(response)
    if response.status == 200:
        return answer
    assert answer["name"] in ("ConfigInvalidError", "ConfigJsonError"), (request, answer)
    return None


def main(program):
    if [name for _, name in socket.if_nameindex()] == ["lo"]:
        raise_loopback()
    command = [program, "serve", "--pure", "--hostname", "127.0.0.1"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if "listening" in line).split("//")[1].strip()
            json.dump([get(address, request) for request in json.load(sys.stdin)], sys.stdout)
        finally:
            server.kill()


if __name__ == "__main__":
    main(sys.argv[1])

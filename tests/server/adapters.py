"""Network adapters as `ifaddr` lists them."""

from ifaddr import IP, Adapter


def plug_in(monkeypatch, interfaces):
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in interfaces]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

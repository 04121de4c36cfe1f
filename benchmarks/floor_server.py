"""The least that a pygls server must do: parse the frontmatter and publish one diagnostic."""

import gc


def serve():
    gc.disable()
    from _ruamel_yaml import CParser
    from lsprotocol import types
    from pygls.lsp.server import LanguageServer

    server = LanguageServer("floor", "0")

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def publish(params):
        document = server.workspace.get_text_document(params.text_document.uri)
        if document.source.startswith("---"):
            list(iter(CParser(document.source[3 : document.source.find("\n---")]).get_event, None))
        found = types.Diagnostic(types.Range(types.Position(0, 0), types.Position(0, 3)), "x")
        server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, [found], document.version)
        )

    gc.freeze()
    gc.enable()
    server.start_io()


serve()

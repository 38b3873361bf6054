"""What the page is sent, made from one viewer's view. page/protocol.js describes it."""

"""The browser view. docs/browser.md describes it.

page (static/) <-- WebSocket --> server --orders--> table --> a bench, or a real board's link
                                        <--news----
"""

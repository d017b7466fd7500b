# Each agent follows its script in scripted.py, unless MODEL is set, as in MODEL=openai:gpt-5-mini.
page:
  title: Support desk
  suggestions:
    - My teapot arrived broken. It is order 1042.

mcp_clients:
  help_center:
    command: [python, help_center.py]
    shared: true # The articles are public, so one process serves all users.
    tool_labels: { search_articles: Searching the help center }

agents:
  triage:
    model: ${MODEL:-./scripted.py:triage}
    system_prompt: >
      You lead a shop's support desk. Ask the researcher for our policy before you promise
      anything, and hand everything about an order to billing. Answer briefly.
    members: [researcher, billing]

  researcher:
    model: ${MODEL:-./scripted.py:researcher}
    description: Finds the shop's policies in the help center.
    system_prompt: Search the help center, and quote what you find.
    stream: { title: Checking our policy }
    mcp: [help_center]

  billing:
    model: ${MODEL:-./scripted.py:billing}
    description: Looks up orders, and arranges refunds.
    system_prompt: Look up the order. If a refund is due, give refunds the number and the amount.
    stream: { title: Looking at your order }
    tools: [./orders.py:find_order]
    members: [refunds]

  refunds:
    model: ${MODEL:-./scripted.py:refunds}
    description: Refunds an order.
    system_prompt: Refund the order, and report what happened.
    stream: { title: Arranging the refund }
    tools: [./orders.py:refund]
    interrupt:
      tools:
        - { name: refund, editable: true }
        - ${refund_gate:-refund} # managers.yaml sends it to a manager.
      ask_user: false

"""Google ADK's own API server (what `adk api_server` builds). Usage: PORT SESSION_URI"""

import os
import sys
from pathlib import Path

import uvicorn
from google.adk.agents import BaseAgent, LlmAgent
from google.adk.apps import App, ResumabilityConfig
from google.adk.cli.fast_api import get_fast_api_app
from google.adk.cli.utils.base_agent_loader import BaseAgentLoader
from google.adk.events import Event, EventActions
from google.adk.models import Gemini
from google.genai import types

FIELDS = ["first_name", "last_name", "email", "phone", "company", "website", "city", "country"]


class Onboarding(BaseAgent):
    async def _run_async_impl(self, ctx):
        step = ctx.session.state.get("step", 0)
        delta = {FIELDS[step % 8]: ctx.user_content.parts[0].text, "step": step + 1}
        reply = f"Thanks. What is your {FIELDS[(step + 1) % 8]}?"
        yield Event(
            author=self.name,
            invocation_id=ctx.invocation_id,
            content=types.Content(role="model", parts=[types.Part(text=reply)]),
            actions=EventActions(state_delta=delta),
        )


class Loader(BaseAgentLoader):
    def list_agents(self):
        return ["chat", "chat_resumable", "onboarding"]

    def load_agent(self, agent_name):
        if agent_name == "onboarding":
            return Onboarding(name=agent_name)
        model = Gemini(model="gemini-2.5-flash", base_url=os.environ["GEMINI_STUB_URL"])
        return App(
            name=agent_name,
            root_agent=LlmAgent(name="writer", model=model, instruction="Write a profile."),
            resumability_config=ResumabilityConfig(is_resumable=agent_name == "chat_resumable"),
        )


if __name__ == "__main__":
    port = int(sys.argv[1])
    app = get_fast_api_app(
        agents_dir=str(Path.cwd()),
        agent_loader=Loader(),
        session_service_uri=sys.argv[2],
        artifact_service_uri="memory://",
        memory_service_uri="memory://",
        web=False,
        port=port,
    )
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")

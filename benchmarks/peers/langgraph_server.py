"""LangGraph with a checkpointer behind FastAPI. Usage: PORT SQLITE_PATH|POSTGRES_URL sync|async|exit"""

import json
import os
import sys
from contextlib import asynccontextmanager
from functools import cache

import uvicorn
from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from langgraph.graph import START, MessagesState, StateGraph
from pydantic import BaseModel

FIELDS = ["first_name", "last_name", "email", "phone", "company", "website", "city", "country"]
PORT, DB, DURABILITY = int(sys.argv[1]), sys.argv[2], sys.argv[3]
graphs = {}


class State(MessagesState):
    step: int
    fields: dict


class Message(BaseModel):
    text: str | None = None  # None on /stream resumes from the last checkpoint


async def fill(state: State):
    step = state["step"]
    return {
        "step": step + 1,
        "fields": {**state["fields"], FIELDS[step % 8]: state["messages"][-1].content},
        "messages": [("ai", f"Thanks. What is your {FIELDS[(step + 1) % 8]}?")],
    }


@cache
def model():
    from langchain_google_genai import ChatGoogleGenerativeAI

    return ChatGoogleGenerativeAI(model="gemini-2.5-flash", base_url=os.environ["GEMINI_STUB_URL"], vertexai=False)


async def write(state: State):
    return {"messages": [await model().ainvoke(state["messages"])]}


@asynccontextmanager
async def checkpointer():
    if DB.startswith("postgresql"):
        from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
        from psycopg.rows import dict_row
        from psycopg_pool import AsyncConnectionPool

        kwargs = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
        async with AsyncConnectionPool(DB, max_size=10, kwargs=kwargs, open=False) as pool:
            yield AsyncPostgresSaver(pool)
    else:
        from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

        async with AsyncSqliteSaver.from_conn_string(DB) as saver:
            yield saver


@asynccontextmanager
async def lifespan(_):
    async with checkpointer() as saver:
        await saver.setup()
        for node in (fill, write):
            builder = StateGraph(State).add_node(node).add_edge(START, node.__name__)
            graphs[node.__name__] = builder.compile(checkpointer=saver)
        yield


app = FastAPI(lifespan=lifespan)


def thread(cid):
    return {"configurable": {"thread_id": cid}}


@app.get("/health")
async def health():
    return {}


@app.post("/{graph}/{cid}")
async def create(graph: str, cid: str):
    await graphs[graph].aupdate_state(thread(cid), {"step": 0, "fields": {}}, as_node=graph)
    return {}


@app.get("/{graph}/{cid}")
async def read(graph: str, cid: str):
    values = (await graphs[graph].aget_state(thread(cid))).values
    return {"fields": values["fields"], "messages": [(m.type, m.text) for m in values["messages"]]}


@app.post("/fill/{cid}/turn")
async def turn(cid: str, body: Message):
    given = {"messages": [("user", body.text)]}
    state = await graphs["fill"].ainvoke(given, thread(cid), durability=DURABILITY)
    return {"reply": state["messages"][-1].content}


@app.post("/write/{cid}/stream")
async def stream(cid: str, body: Message):
    given = {"messages": [("user", body.text)]} if body.text else None

    async def events():
        run = graphs["write"].astream(given, thread(cid), stream_mode="messages", durability=DURABILITY)
        async for chunk, _ in run:
            yield f"data: {json.dumps({'text': chunk.text})}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=PORT, log_level="warning")

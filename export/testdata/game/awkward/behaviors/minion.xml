<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Npc::Boss::Minion" Enable="true" Id="-1">
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" Id="0">
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="1" Method="Self.Npc::Boss::Boss::move()" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="2" Method="Self.Npc::Boss::Minion::Move()" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="3" Method="Self.Npc::Boss::Boss::func(int Self.Npc::Boss::Boss::hp,&quot;x&quot;,0.5,OnGuard,true,7)" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="4" Method="Self.Npc::Boss::Boss::Give(Loot Self.Npc::Boss::Boss::loot,int Self.Npc::Boss::Boss::moves,null)" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="5" Method="Self.Npc::Boss::Boss::攻击(null)" ResultOption="BT_SUCCESS" />
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" Id="6" Method="Self.Npc::Boss::Boss::ReadByte()" ResultOption="BT_SUCCESS" />
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>
